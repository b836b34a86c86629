package org.mg.dsl.check.builtins;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.data.Format;
import org.mg.dsl.data.csv.CsvReader;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks that a {@code save}'s value suits its kind of file. */
public record Saves(Steps steps, Inputs.Folder folder) {
    /** The values fill the holes of the path. */
    public void check(Stmt.Save save, Template path, List<Variable> values, Operand value) {
        Span written = save.path().span();
        String ending = Format.ending(path.texts().getLast());
        if (!Set.of("npy", "csv", "npz", "safetensors").contains(ending)) {
            throw new Rejection(
                    Problem.DATA_FILE,
                    written,
                    "save writes .npy, .csv, .npz and .safetensors files, not '" + String.join("{...}", path.texts())
                            + "'");
        } else if (value.isInvalid()) {
            return;
        }
        switch (ending) {
            case "npy" -> requireTensor(value);
            case "csv" -> requireTable(value);
            default -> requireArchive(value, ending);
        }
        Template portable = new Template(Each.map(path.texts(), text -> text.replace('\\', '/')), path.formats());
        Path whole = folder.fromMain()
                .resolve(Inputs.parse(new Expr.Text(String.join("0", path.texts()), written), Problem.DATA_FILE));
        Value saved = steps.tensors(value);
        steps.add(new Step.Save(
                Printed.of(saved),
                values.isEmpty() ? Template.of(Inputs.spelled(whole)) : portable,
                Each.concat(saved.tensors(), values),
                save.span()));
    }

    private static void requireTensor(Operand value) {
        if (value.isRecord()) {
            throw refusal(value, "a .npy file holds one tensor, not a record").hint("save it as .npz or .safetensors");
        } else if (value.value() instanceof Value.Labels) {
            throw value.notATensor();
        }
    }

    private static void requireArchive(Operand value, String ending) {
        if (!value.isRecord()) {
            throw refusal(value, "a ." + ending + " file holds a record")
                    .hint("give the tensor a name, as in {w: w}, or save it as .npy");
        } else if (((Value.Fields) value.value()).fields().containsKey("__metadata__")) {
            throw refusal(value, "an archive keeps the name '__metadata__' for itself");
        }
        requireMembers(value);
    }

    private static void requireMembers(Operand value) {
        if (value.value() instanceof Value.Fields(var fields)) {
            fields.keySet().forEach(name -> requireMembers(value.field(Loads.member("", name, value.span()))));
        } else {
            requireTensor(value);
        }
    }

    private void requireTable(Operand value) {
        if (value.value() instanceof Value.Fields(var fields)) {
            TableBuiltins.columns(
                    steps,
                    Each.map(
                            List.copyOf(fields.keySet()),
                            name -> value.field(name).unlabelled()),
                    value.span(),
                    "save");
            fields.keySet().stream()
                    .filter(name -> !CsvReader.isPlainName(name))
                    .findFirst()
                    .ifPresent(name -> {
                        throw refusal(
                                value,
                                "in a header, '" + name + "' would not be read as a name; give the field another");
                    });
        } else if (value.shape().rank() > 2) {
            throw refusal(value, "a .csv file holds rank 2 at most, not shape " + value.shape())
                    .hint("save it as .npy");
        }
        if (Each.any(value.value().tensors(), tensor -> tensor.shape().dims().contains(Dim.ZERO))) {
            throw refusal(value, "a .csv file cannot hold a tensor without elements")
                    .hint("save it as " + (value.isRecord() ? ".npz" : ".npy"));
        }
    }

    private static Rejection refusal(Operand value, String message) {
        return new Rejection(Problem.DATA_FILE, value.span(), message).showing(value);
    }
}
