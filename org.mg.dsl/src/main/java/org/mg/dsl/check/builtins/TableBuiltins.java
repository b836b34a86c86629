package org.mg.dsl.check.builtins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.primitives.ImmutableDoubleArray;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.data.Format;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.Each;

/** The built-ins for data files, their columns, and text. */
public final class TableBuiltins {
    static final List<Builtin> ALL = Stream.of(
                    Builtin.withValue(
                            "load(path, [header])",
                            "A .npy file or a table of numbers as one tensor, or a .npz or .safetensors file as a record. "
                                    + "`\"header\"` or `\"no header\"` says whether a table's first row names its columns.",
                            call -> new Loads(DataRequest.of(call)).load()),
                    Builtin.withValue(
                            "table(path, [header])",
                            "A text table or a Parquet file as a record of columns. A missing cell is NaN.",
                            TableBuiltins::table),
                    Builtin.of(
                                    "matrix(t, names...)",
                                    "The columns of these names, or all in their order, side by side.",
                                    TableBuiltins::matrix)
                            .taking(Value.Fields.class),
                    Builtin.withValue(
                                    "without(t, names...)",
                                    "The record less the fields of these names.",
                                    TableBuiltins::without)
                            .taking(Value.Fields.class),
                    Builtin.of(
                                    "codes(column)",
                                    "0, 1, ... for the values of a column of text, in the order of their code points; NaN where missing.",
                                    call -> call.compute(
                                            new Operation.Respell(),
                                            labels(call).codes().shape(),
                                            labels(call).codes()))
                            .taking(Value.Labels.class),
                    Builtin.withValue(
                                    "levels(column)",
                                    "How many different values a column of text has in its file, as a number.",
                                    call -> new Value.Num(
                                            labels(call).column().levels().size()))
                            .taking(Value.Labels.class),
                    Builtin.of(
                            "load_bytes(path)",
                            "A file's bytes, as a vector of numbers from 0 to 255.",
                            TableBuiltins::loadBytes),
                    Builtin.of("bytes(string)", "The bytes of a string in UTF-8.", TableBuiltins::bytes),
                    Builtin.of("text(a)", "As an item of `print`, shows a vector of bytes as UTF-8 text.", call -> {
                        throw new Rejection(
                                Problem.WRONG_KIND, call.span(), "text(...) stands only as an item of print");
                    }))
            .map(builtin -> builtin.taking(Value.Text.class))
            .toList();

    private static final int BYTE_VALUES = 256;
    private static final int LEVELS_LISTED = 8;

    private TableBuiltins() {}

    private static Value table(Arguments call) {
        DataRequest request = DataRequest.of(call);
        if (request.format() != Format.TEXT && request.format() != Format.PARQUET) {
            throw request.refusal("it is no table")
                    .hint("write load(" + request.path().span().text() + ")");
        }
        StoredTable stored = request.table(UnreadableFileException::reason);
        Records.requireWithinLimit(stored.table().columns().size(), call.span());
        Variable matrix = request.matrix(stored);
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        for (Column column : stored.table().columns()) {
            Variable cells = call.steps().variable(matrix.dim(0), column);
            Operation slice = new Operation.Slice(
                    List.of(new Operation.Cut(Dim.ZERO, 1), new Operation.Cut(Dim.of(fields.size()), 0)));
            call.steps()
                    .add(new Step.Compute(
                            cells, slice, List.of(matrix), call.steps().place(call.span())));
            fields.put(
                    column.name(),
                    column.kind() == Column.Kind.TEXT ? new Value.Labels(cells, column) : new Value.Tensor(cells));
        }
        return new Value.Fields(fields);
    }

    private static Map<String, Value> fields(Arguments call) {
        if (call.operand(0).value() instanceof Value.Fields(var fields)) {
            return fields;
        }
        throw call.operand(0).wrongKind(call.name() + " takes a record");
    }

    /** The arguments after the first, each of which is a field of that. */
    private static List<String> names(Arguments call) {
        return IntStream.range(1, call.count())
                .mapToObj(index -> call.text(index, "a field's name"))
                .map(name -> {
                    if (!fields(call).containsKey(name.value())) {
                        throw call.operand(0).noField(name.value(), name.span());
                    }
                    return name.value();
                })
                .toList();
    }

    private static Variable matrix(Arguments call) {
        List<String> names =
                call.count() > 1 ? names(call) : List.copyOf(fields(call).keySet());
        List<Variable> columns = columns(call.steps(), Each.map(names, call.operand(0)::field), call.span(), "matrix");
        Shape shape = Shape.of(columns.getFirst().dim(0), Dim.of(columns.size()));
        Variable rows = call.steps().compute(new Operation.Stack(), shape.select(List.of(1, 0)), call.span(), columns);
        return call.compute(new Operation.Permute(List.of(1, 0)), shape, rows);
    }

    /** The fields, checked to be vectors of one length. */
    static List<Variable> columns(Steps steps, List<Operand> fields, Span span, String operation) {
        Operand first = fields.getFirst();
        Shape common = first.shape();
        for (Operand field : fields) {
            if (field.shape().rank() != 1) {
                throw new Rejection(
                                Problem.BUILTIN_SHAPES,
                                span,
                                operation + ": a column is a vector, but " + field.path() + " has shape "
                                        + field.shape())
                        .showing(field);
            }
            Shape before = common;
            common = steps.agree(
                            before,
                            field.shape(),
                            span,
                            () -> Failure.of(
                                    "mg." + operation + ": the columns differ in length at runtime",
                                    "shapes ",
                                    before,
                                    " and ",
                                    field.shape()))
                    .orElseThrow(() -> new Rejection(
                            Problem.BUILTIN_SHAPES,
                            span,
                            "%s: the columns differ in length: %s has %s, and %s has %s"
                                    .formatted(operation, first.path(), before, field.path(), field.shape())));
        }
        Shape length = common;
        return Each.map(fields, field -> steps.respell(field, length));
    }

    private static Value without(Arguments call) {
        SequencedMap<String, Value> rest = new LinkedHashMap<>(fields(call));
        names(call).forEach(rest::remove);
        if (rest.isEmpty()) {
            throw new Rejection(Problem.RECORD_FIELDS, call.span(), "without: no field is left");
        }
        return new Value.Fields(rest);
    }

    private static Value.Labels labels(Arguments call) {
        if (call.operand(0).value() instanceof Value.Labels labels) {
            return labels;
        }
        throw call.operand(0).wrongKind(call.name() + " takes a column of text");
    }

    /** The two sides of {@code ==} or {@code !=}, of which one is labels, as numbers. */
    static List<Operand> comparable(List<Operand> sides) {
        Operand text = sides.stream()
                .filter(side -> side.value() instanceof Value.Labels)
                .findFirst()
                .orElseThrow();
        Column column = ((Value.Labels) text.value()).column();
        return Each.map(sides, side -> switch (side.value()) {
            case Value.Labels other when other.column().levels().equals(column.levels()) -> side.unlabelled();
            case Value.Labels _ ->
                throw new Rejection(
                                Problem.WRONG_KIND,
                                side.span(),
                                "the text of the column '" + column.name() + "' meets only text with the same values")
                        .showing(text, side);
            case Value.Text(String value) -> side.with(new Value.Num(level(column, value, side.span(), text)));
            default -> throw text.notATensor();
        });
    }

    private static int level(Column column, String value, Span span, Operand text) {
        List<String> levels = Lists.transform(column.levels(), Column::spelled);
        int position = column.levels().contains(value) ? column.levels().indexOf(value) : levels.indexOf(value);
        if (position < 0) {
            String some = levels.stream()
                    .limit(LEVELS_LISTED)
                    .map(level -> '"' + Ascii.truncate(level, 30, "...") + '"')
                    .collect(joining(", "));
            throw new Rejection(
                            Problem.UNKNOWN_LEVEL,
                            span,
                            "the column '" + column.name() + "' has no value \"" + value + "\"")
                    .showing(text)
                    .hint(
                            value.isEmpty()
                                    ? "isnan(codes(...)) finds its missing cells"
                                    : "it has " + some
                                            + (levels.size() > LEVELS_LISTED
                                                    ? " and " + (levels.size() - LEVELS_LISTED) + " more"
                                                    : ""));
        }
        return position;
    }

    private static Variable loadBytes(Arguments call) {
        DataRequest request = DataRequest.of(call);
        Variable column = request.matrix(request.stored(new TableCache.AsBytes(), UnreadableFileException::reason));
        return call.compute(new Operation.Reshape(), Shape.of(column.dim(0)), column);
    }

    private static Variable bytes(Arguments call) {
        byte[] bytes = call.text(0, "a string").value().getBytes(UTF_8);
        return call.compute(
                new Operation.Literal(ImmutableDoubleArray.copyOf(
                        IntStream.range(0, bytes.length).mapToDouble(i -> Byte.toUnsignedInt(bytes[i])))),
                Shape.ofSizes(bytes.length));
    }

    /** The argument of {@code text}, as a vector that is checked to hold bytes. */
    public static Variable shownAsText(Arguments call) {
        Variable bytes = call.tensor(0);
        if (bytes.rank() > 1) {
            throw call.mismatch("text takes a vector of bytes, not shape " + bytes.shape(), call.operand(0));
        }
        call.steps()
                .add(new Step.RequireWhole(
                        bytes,
                        Dim.ZERO,
                        Dim.of(BYTE_VALUES),
                        "mg.text: an element is not a byte",
                        call.steps().place(call.span())));
        return bytes.rank() == 1 ? bytes : call.compute(new Operation.Reshape(), Shape.ofSizes(1), bytes);
    }
}
