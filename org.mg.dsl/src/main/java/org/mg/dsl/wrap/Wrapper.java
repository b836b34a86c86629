package org.mg.dsl.wrap;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Arrangement;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/**
 * A file of one typed def, which imports another file and calls a def of that. So specialising and differentiating for an outside
 * caller need nothing but the checker, and give its messages.
 *
 * @param sources has the files that it imports, at any depth
 */
public record Wrapper(CheckedProgram program, FrontEnd.Sources sources, int depth) {
    /** What the wrapped def is given for one parameter. */
    public sealed interface Argument {}

    /** A parameter of the wrapper. */
    public record Passed(String name, String type) implements Argument {}

    /** A whole number or a def's name, written into the call. */
    public record Written(String text) implements Argument {}

    public enum Derivative {
        GRAD,
        VALUE_AND_GRAD,
        /** The vector-Jacobian product. The vector is one more parameter: for several results, a record of them by position. */
        VJP
    }

    public static Wrapper of(SourceFile file, FrontEnd.Sources sources, String def, List<Argument> arguments) {
        String call = arguments.stream()
                .map(argument -> switch (argument) {
                    case Passed passed -> passed.name;
                    case Written written -> written.text;
                })
                .collect(joining(", ", def + "(", ")"));
        return around(
                file,
                sources,
                0,
                head(def, Each.only(Passed.class, arguments.stream()).toList()) + " = " + call);
    }

    /** With the types that the def has. */
    public static List<Passed> parametersOf(Signature def) {
        Iterator<Shape> shapes = def.inputs().iterator();
        return Each.map(
                def.arrangement().parameters(),
                parameter -> new Passed(parameter.name(), parameter.form().asType(shapes)));
    }

    private static String head(String name, List<Passed> parameters) {
        return parameters.stream()
                .map(parameter -> parameter.name + ": " + parameter.type)
                .collect(joining(", ", "def " + name + "(", ")"));
    }

    private static Wrapper around(SourceFile inner, FrontEnd.Sources sources, int depth, String def) {
        String alias = "wrapped def " + depth + ".mg";
        FrontEnd.Sources extended = new FrontEnd.Sources() {
            @Override
            public SourceFile read(Path path) throws UnreadableFileException {
                return path.endsWith(alias) ? inner : sources.read(path);
            }

            @Override
            public SyntaxTree completed(SyntaxTree tree) {
                return sources.completed(tree);
            }
        };
        SourceFile file = SourceFile.unsaved("<call>", inner.directory(), "import \"" + alias + "\"\n" + def + "\n");
        return new Wrapper(FrontEnd.get().checkForCompiling(file, extended), extended, depth);
    }

    /** The program must have no errors. */
    public Signature signature() {
        return program.exports().getFirst().signature();
    }

    /**
     * A gradient is that of the first result.
     *
     * @param by the parameters to differentiate by
     * @param vector a name for the parameter that a {@link Derivative#VJP} adds
     */
    public Wrapper derived(Derivative kind, List<String> by, String vector) {
        Signature def = signature();
        if (def.name().equals("sum") || def.name().equals("grad")) {
            // It would hide the built-in.
            return around(
                            program.file(),
                            sources,
                            depth + 1,
                            head(def.name() + "_", parametersOf(def)) + " = " + call(def))
                    .derived(kind, by, vector);
        }
        List<Passed> parameters = new ArrayList<>(parametersOf(def));
        List<String> results = fresh("result", def.arrangement().results().size(), parameters);
        List<String> slopes = fresh("slope", by.size(), parameters);
        String output = results.getFirst();
        if (kind == Derivative.VJP) {
            Iterator<Shape> shapes = def.outputs().iterator();
            List<String> types = Each.map(def.arrangement().results(), form -> form.asType(shapes));
            List<Integer> all = Each.positions(types, _ -> true);
            boolean isSingle = types.size() == 1;
            parameters.add(new Passed(
                    vector,
                    isSingle
                            ? types.getFirst()
                            : all.stream()
                                    .map(i -> "\"" + i + "\": " + types.get(i))
                                    .collect(joining(", ", "{", "}"))));
            output = all.stream()
                    .map(i -> "sum(" + results.get(i) + " * " + vector + (isSingle ? "" : "[\"" + i + "\"]") + ")")
                    .collect(joining(" + "));
        }
        String text = """
                %s {
                  let %s = %s
                  let %s = grad(%s, %s)
                  return %s
                }""".formatted(
                        head(def.name() + "_" + kind.name().toLowerCase(Locale.ROOT), parameters),
                        String.join(", ", results),
                        call(def),
                        String.join(", ", slopes),
                        output,
                        String.join(", ", by),
                        String.join(", ", kind == Derivative.VALUE_AND_GRAD ? Each.concat(results, slopes) : slopes));
        return around(program.file(), sources, depth + 1, text);
    }

    private static String call(Signature def) {
        return def.arrangement().parameters().stream()
                .map(Arrangement.Named::name)
                .collect(joining(", ", def.name() + "(", ")"));
    }

    /** Names that hide no parameter, and no dimension. */
    private static List<String> fresh(String stem, int count, List<Passed> parameters) {
        return Each.any(parameters, parameter -> (parameter.name + parameter.type).contains(stem))
                ? fresh("_" + stem, count, parameters)
                : IntStream.rangeClosed(1, count).mapToObj(i -> stem + i).toList();
    }
}
