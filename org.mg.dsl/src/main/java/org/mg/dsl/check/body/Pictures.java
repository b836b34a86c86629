package org.mg.dsl.check.body;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks a {@code plot}, a {@code scatter} or an {@code image}. It becomes a print of a title and a flat record. */
final class Pictures {
    /** More lines than this cannot be told apart by their colours. */
    private static final int MAX_COLUMNS = 10;

    private static final int MAX_NAME = 30;

    /** The field that a plot takes for its horizontal axis. */
    private static final String AXIS = "x";

    private final Context context;
    private final Stmt.Draw statement;
    private final Steps steps;
    private final SequencedMap<String, Operand> series = new LinkedHashMap<>();

    Pictures(Context context, Stmt.Draw statement) {
        this.context = context;
        this.statement = statement;
        this.steps = context.steps();
    }

    void check() {
        List<Variable> holes = new ArrayList<>();
        List<Expr> items = statement.items();
        Optional<Template> title = context.reporter()
                .attempt(
                        () -> new Texts(context, holes).check(items.getFirst(), "a picture's title"), Optional.empty());
        List<Operand> values = Each.map(items.subList(1, items.size()), context::check);
        if (title.isEmpty() || Each.any(values, Operand::isInvalid)) {
            return;
        }
        Printed.Picture kind = Printed.Picture.named(statement.keyword()).orElseThrow();
        switch (kind) {
            case PLOT -> plot(values);
            case SCATTER -> scatter(values);
            case IMAGE -> image(values);
        }
        Value record = new Value.Fields(new LinkedHashMap<>(Maps.transformValues(series, Operand::value)));
        steps.add(new Step.Print(
                List.of(kind, new Printed.Text(title.get()), Printed.of(record)),
                Each.concat(holes, record.tensors()),
                steps.place(statement.span())));
    }

    private void plot(List<Operand> values) {
        for (Operand value : values) {
            String name = nameOf(value);
            addLines(value.isRecord() ? "" : name.equals(AXIS) ? "(x)" : name, value);
        }
        if (series.keySet().stream().allMatch(AXIS::equals)) {
            throw takes("a title and at least one series besides x");
        }
        requireOneLength();
    }

    private void addLines(String name, Operand value) {
        if (value.value() instanceof Value.Fields(var fields)) {
            fields.keySet().forEach(field -> addLines(name.isEmpty() ? field : name + "." + field, value.field(field)));
            return;
        }
        Variable lines = squeezed(steps.tensor(value), value);
        if (lines.rank() <= 1) {
            add(name, value.with(lines));
            return;
        }
        if (lines.rank() > 2
                || name.equals(AXIS)
                || !lines.dim(1).isStatic()
                || lines.dim(1).value() > MAX_COLUMNS) {
            throw misfit(value, "single values, vectors, or matrices of up to " + MAX_COLUMNS + " columns");
        }
        for (long column = 0; column < lines.dim(1).value(); column++) {
            var cuts = List.of(new Operation.Cut(Dim.ZERO, 1), new Operation.Cut(Dim.of(column), 0));
            add(
                    name + "[:, " + column + "]",
                    value.with(steps.compute(
                            new Operation.Slice(cuts), lines.shape().take(1), value.span(), lines)));
        }
    }

    private void scatter(List<Operand> values) {
        if (values.size() < 2 || values.size() > 3) {
            throw takes("a title, x, y and perhaps a colour");
        }
        for (Operand value : values) {
            boolean isCategory = series.size() == 2 && value.value() instanceof Value.Labels;
            Value points = (isCategory ? value.value() : new Value.Tensor(steps.tensor(value)))
                    .mapTensors(tensor -> squeezed(tensor, value));
            if (points.tensors().getFirst().rank() > 1) {
                throw misfit(value, "single values or vectors");
            }
            add(nameOf(value), value.with(points));
        }
        requireOneLength();
    }

    private void image(List<Operand> values) {
        if (values.size() != 1) {
            throw takes("a title and one tensor");
        }
        Operand value = values.getFirst();
        Variable pixels = steps.tensor(value);
        boolean hasChannels =
                pixels.rank() == 3 && (pixels.dim(2).is(3) || pixels.dim(2).is(1));
        if (pixels.rank() != 2 && !hasChannels) {
            throw misfit(value, "a matrix, or h x w x 3 for colour");
        }
        add(nameOf(value), value.with(pixels));
    }

    private static String nameOf(Operand value) {
        return value.span().excerpt(MAX_NAME);
    }

    private void add(String name, Operand value) {
        if (series.putIfAbsent(name, value) != null) {
            add(name + "'", value);
        }
    }

    /** Without its axes of length 1, so that a column or a row is a vector. */
    private Variable squeezed(Variable tensor, Operand written) {
        Shape shape = new Shape(
                tensor.shape().dims().stream().filter(dim -> !dim.is(1)).toList());
        return shape.rank() == tensor.rank()
                ? tensor
                : steps.compute(new Operation.Reshape(), shape, written.span(), tensor);
    }

    private void requireOneLength() {
        Operand first = series.firstEntry().getValue();
        Shape length = first.value().tensors().getFirst().shape();
        String differ = "the series of a " + statement.keyword() + " differ in length";
        for (Operand other : series.values()) {
            Shape shape = other.value().tensors().getFirst().shape();
            Supplier<Failure> failure =
                    () -> Failure.of("mg." + statement.keyword() + ": " + differ, "shapes ", length, " and ", shape);
            if (steps.agree(length, shape, other.span(), failure).isEmpty()) {
                throw new Rejection(
                                Problem.BUILTIN_SHAPES,
                                other.span(),
                                differ + ": " + lengthOf(length) + " and " + lengthOf(shape))
                        .showing(first, other);
            }
        }
    }

    private static String lengthOf(Shape shape) {
        return shape.rank() == 0 ? "a single value" : shape.toString();
    }

    private Rejection takes(String what) {
        return new Rejection(Problem.ARGUMENT_COUNT, statement.span(), statement.keyword() + " takes " + what);
    }

    private Rejection misfit(Operand value, String wanted) {
        return new Rejection(
                        Problem.BUILTIN_SHAPES,
                        value.span(),
                        statement.keyword() + " takes " + wanted + ", not "
                                + value.shape().asType())
                .showing(value);
    }
}
