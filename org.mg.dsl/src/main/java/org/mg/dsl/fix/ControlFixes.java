package org.mg.dsl.fix;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** For conditions, and for the names that branches and loops carry. */
record ControlFixes(Site site) {
    Stream<Fix> reduceCondition() {
        return Stream.of("all", "any")
                .map(function -> Fix.guess("Write " + function + "(...) around it", site.wrap(site.span(), function)));
    }

    /** For a name that is read after the if or the loop that binds it. */
    Stream<Fix> letBeforeTheBlock() {
        Analysis analysis = site.analysis();
        String name = site.span().text();
        List<Stmt> around = analysis.statementsAt(site.span().start());
        List<Stmt> outermost =
                site.def().isPresent() ? List.of() : analysis.tree().statements();
        return Stream.concat(outermost.stream(), around.stream().flatMap(statement -> Nodes.body(statement).stream()))
                .filter(block -> block instanceof Stmt.If || block instanceof Stmt.For || block instanceof Stmt.While)
                .filter(block -> block.span().end() < site.span().start())
                .flatMap(block -> firstValue(block, name).map(value -> letBefore(block, name, value)).stream())
                .toList()
                .reversed()
                .stream()
                .limit(1);
    }

    private Optional<Value> firstValue(Stmt block, String name) {
        return Each.only(Stmt.Let.class, Nodes.all(List.of(block)))
                .flatMap(let -> let.bindings().stream())
                .filter(binding -> binding.name().text().equals(name))
                .flatMap(binding -> site.analysis().value(binding.name().span()).stream())
                .findFirst();
    }

    private static Fix letBefore(Stmt block, String name, Value value) {
        Span span = block.span();
        String let = "let " + name + " = " + zeros(value);
        String indentation = span.file().text().substring(span.lines().start(), span.start());
        return Fix.guess(
                "Insert '" + let + "' before the " + (block instanceof Stmt.If ? "if" : "loop"),
                Edit.before(
                        DocComments.linesWith(span),
                        indentation + let + span.file().lineBreak()));
    }

    private static String zeros(Value value) {
        return switch (value) {
            case Value.Tensor(Variable tensor)
            when tensor.rank() > 0 -> "zeros(" + String.join(", ", sizes(tensor.shape())) + ")";
            case Value.Fields(var fields) ->
                fields.entrySet().stream()
                        .map(field -> Value.Fields.spelled(field.getKey()) + ": " + zeros(field.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            default -> "0";
        };
    }

    private static String[] sizes(Shape shape) {
        return shape.dims().stream().map(Dim::toString).toArray(String[]::new);
    }

    /** Gives one of two lets, or of two returns, the shape of the other. */
    Stream<Fix> alignShapes() {
        List<Span> places = site.places().toList();
        return places.stream()
                .flatMap(place -> places.stream()
                        .filter(other -> !other.equals(place))
                        .flatMap(other -> site.analysis().shape(other).stream())
                        .flatMap(wanted -> convert(
                                site.letOf(place).map(let -> let.value().span()).orElse(place), wanted)));
    }

    private Stream<Fix> convert(Span value, Shape wanted) {
        Optional<Shape> shape = site.analysis().shape(value);
        String what = Fix.quoted(value);
        if (shape.filter(known -> known.rank() > 0).isEmpty()) {
            return wanted.rank() == 0
                    ? Stream.empty()
                    : Stream.of(Fix.guess(
                            "Broadcast " + what + " to " + wanted.asType(),
                            site.wrap(value, "broadcast", sizes(wanted))));
        }
        // A reshape would fit wherever a transpose does, and mix up the elements.
        boolean keepsOrder = withoutOnes(shape.get()).equals(withoutOnes(wanted));
        return Stream.of(
                keepsOrder
                        ? Fix.guess(
                                "Reshape " + what + " to " + wanted.asType(),
                                site.wrap(value, "reshape", sizes(wanted)))
                        : Fix.guess("Transpose " + what, site.wrap(value, "transpose")));
    }

    private static List<Dim> withoutOnes(Shape shape) {
        return shape.dims().stream().filter(dim -> !dim.is(1)).toList();
    }
}
