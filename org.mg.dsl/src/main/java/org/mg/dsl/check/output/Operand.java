package org.mg.dsl.check.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/**
 * A value, and where it was written.
 *
 * @param path if it is a field of what was written there, which: {@code p.layer.w}
 */
public record Operand(Value value, Span span, String path) {
    private static final Pattern SHORT_PATH = Pattern.compile("[\\p{L}\\w.]{1,40}");

    private static final int MAX_FIELDS_SHOWN = 8;

    public Operand(Value value, Span span) {
        this(value, span, "");
    }

    public Operand with(Value other) {
        return new Operand(other, span, path);
    }

    public Operand with(Variable tensor) {
        return with(new Value.Tensor(tensor));
    }

    public boolean isRecord() {
        return value instanceof Value.Fields;
    }

    /** Whether it was written as a name, or as a field of one. */
    boolean isNamed() {
        return span.length() <= 40 && SHORT_PATH.matcher(span.text()).matches();
    }

    /** Of a record that has it. */
    public Operand field(String name) {
        return new Operand(
                requireNonNull(((Value.Fields) value).fields().get(name)),
                span,
                Value.Fields.path(path.isEmpty() && isNamed() ? span.text() : path, name));
    }

    /** For a record that is asked for a field which it lacks. */
    public Rejection noField(String name, Span written) {
        return new Rejection(Problem.UNKNOWN_FIELD, written, span.excerpt(40) + " has no field '" + name + "'")
                .showing(this);
    }

    public boolean isInvalid() {
        return value instanceof Value.Invalid;
    }

    /** Numbers and sizes count as rank 0. What has no shape is rejected. */
    public Shape shape() {
        return switch (value) {
            case Value.Tensor(Variable variable) -> variable.shape();
            case Value.Num _, Value.Size _, Value.Invalid _ -> Shape.SCALAR;
            case Value.Labels _, Value.Fields _, Value.Text _, Value.Function _ -> throw notATensor();
        };
    }

    /** Labels as the tensor of their codes, and anything else as it is. */
    public Operand unlabelled() {
        return value instanceof Value.Labels labels ? with(labels.codes()) : this;
    }

    public Rejection notATensor() {
        if (value instanceof Value.Labels(var _, Column column)) {
            return new Rejection(
                            Problem.WRONG_KIND,
                            span,
                            "the column '" + column.name() + "' is text, not numbers: " + column.objection())
                    .hint(
                            "compare it with a string, number its values with codes(...), or leave it out with without(...)");
        }
        Rejection error = wrongKind("expected a tensor");
        return switch (value) {
            case Value.Fields(var fields) ->
                error.hint("pick a field, such as " + field(fields.firstEntry().getKey()).path);
            case Value.Function function -> error.hint("call it: " + function.name() + "(...)");
            default -> error;
        };
    }

    /** The value of a size or of a whole number. */
    public Optional<Dim> asSize() {
        return switch (value) {
            case Value.Size(Dim dim) -> Optional.of(dim);
            case Value.Num number when number.isWhole() -> Optional.of(Dim.of((long) number.value()));
            default -> Optional.empty();
        };
    }

    public Dim size(String role) {
        return asSize().orElseThrow(() -> {
            Rejection error = wrongKind(role + " must be a whole number or a size");
            return span.text().replace("//", "").contains("/") ? error.hint("'//' divides and rounds down") : error;
        });
    }

    public long whole(String role) {
        if (value instanceof Value.Num number && number.isWhole()) {
            return (long) number.value();
        }
        throw wrongKind(role + " must be a whole number");
    }

    /** Of a range or a loop. */
    public long step() {
        long step = whole("a step");
        if (step == 0 || Math.abs(step) > Dim.MAX) {
            throw new Rejection(Problem.OUT_OF_RANGE, span, "a step must not be " + (step == 0 ? "0" : "past 2^40"));
        }
        return step;
    }

    public Rejection wrongKind(String rule) {
        String found = switch (value) {
            case Value.Num number -> number.digits();
            case Value.Size _ -> "a size";
            case Value.Tensor _, Value.Invalid _ -> "a tensor";
            case Value.Fields _ -> "a record";
            case Value.Labels _ -> "a column of text";
            case Value.Text _ -> "a string";
            case Value.Function _ -> "a function";
        };
        return new Rejection(Problem.WRONG_KIND, span, rule + ", not " + found).showing(this);
    }

    public String label() {
        String text = switch (value) {
            case Value.Tensor(Variable variable)
            when variable.rank() > 0 -> variable.shape().toString();
            case Value.Fields(var fields) ->
                fields.keySet().stream()
                        .limit(MAX_FIELDS_SHOWN)
                        .map(Value.Fields::spelled)
                        .collect(joining(", ", "{", fields.size() > MAX_FIELDS_SHOWN ? ", ...}" : "}"));
            default -> value.describe();
        };
        return path.isEmpty() ? text : path + ": " + text;
    }
}
