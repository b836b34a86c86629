package org.mg.dsl.program;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.shape.Dim;

/** What the checker knows of an expression: one of the language's kinds, or that it has an error. */
public sealed interface Value {
    record Num(double value) implements Value {
        public boolean isWhole() {
            return value == Math.rint(value) && Math.abs(value) <= 0x1p53;
        }

        public String digits() {
            if (Double.isFinite(value)) {
                return isWhole()
                        ? Long.toString((long) value)
                        : Double.toString(value).replace('E', 'e');
            }
            return Double.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
        }
    }

    record Size(Dim dim) implements Value {}

    record Tensor(Variable variable) implements Value {}

    /** A column of text, or some of its cells. Each is held as its position among the column's levels, or as NaN. */
    record Labels(Variable codes, Column column) implements Value {}

    /** A record. Each field is a tensor, labels or a record. */
    record Fields(SequencedMap<String, Value> fields) implements Value {
        private static final Pattern NAME = Pattern.compile("(?!(let|def|print)$)[\\p{L}_][\\p{L}\\w]*");

        public Fields {
            fields = Collections.unmodifiableSequencedMap(new LinkedHashMap<>(fields));
        }

        /** A field's name as a record or a type has it. */
        public static String spelled(String name) {
            return NAME.matcher(name).matches() ? name : '"' + name + '"';
        }

        /** How the field is read from a record that is written so. */
        public static String path(String record, String name) {
            return record.isEmpty()
                    ? spelled(name)
                    : record + (NAME.matcher(name).matches() ? "." + name : "[" + spelled(name) + "]");
        }

        /** How many fields it has, at all depths. */
        public int size() {
            return fields.values().stream()
                    .mapToInt(field -> field instanceof Fields inner ? 1 + inner.size() : 1)
                    .sum();
        }
    }

    /** A string parameter. */
    record Text(String text) implements Value {}

    /** A def, a built-in or a lambda, while it is an argument. */
    non-sealed interface Function extends Value {
        String name();
    }

    /** Its error has been reported. Whatever uses it is invalid too, and silently so. */
    record Invalid() implements Value {}

    /** What one name is in the specialisations of a generic def. */
    static String describe(List<Value> alternatives) {
        return alternatives.stream().map(Value::describe).distinct().collect(joining(" | "));
    }

    /** As hovers and {@code --shapes} show it. */
    default String describe() {
        return switch (this) {
            case Num number -> "number " + number.digits();
            case Size(Dim dim) -> "size " + dim;
            case Tensor(Variable variable) -> variable.shape().asType();
            case Labels labels -> labels.codes.shape().asType().replace("tensor", "text");
            case Fields(var fields) ->
                fields.entrySet().stream()
                        .map(field -> Fields.spelled(field.getKey()) + ": "
                                + field.getValue().describe())
                        .collect(joining(", ", "{", "}"));
            case Text(String text) -> "string \"" + text + '"';
            case Function function -> "function " + function.name();
            case Invalid _ -> "unknown";
        };
    }

    /** A tensor's variable, or those of a record's fields, depth first. */
    default List<Variable> tensors() {
        return switch (this) {
            case Tensor(Variable variable) -> List.of(variable);
            case Labels labels -> List.of(labels.codes);
            case Fields(var fields) -> tensors(fields.values());
            case Num _, Size _, Text _, Function _, Invalid _ -> List.of();
        };
    }

    static List<Variable> tensors(Collection<Value> values) {
        return values.stream().flatMap(value -> value.tensors().stream()).toList();
    }

    /** For each of {@link #tensors}, how it is read from a value of this name: {@code p.layer.w}. */
    default List<String> paths(String name) {
        return this instanceof Fields(var fields)
                ? fields.entrySet().stream()
                        .flatMap(field -> field.getValue().paths(Fields.path(name, field.getKey())).stream())
                        .toList()
                : Collections.nCopies(tensors().size(), name);
    }

    /** With each of {@link #tensors} replaced, in their order. */
    default Value mapTensors(UnaryOperator<Variable> change) {
        return switch (this) {
            case Tensor(Variable variable) -> new Tensor(change.apply(variable));
            case Labels(Variable codes, Column column) -> new Labels(change.apply(codes), column);
            case Fields(var fields) -> {
                SequencedMap<String, Value> changed = new LinkedHashMap<>();
                fields.forEach((name, field) -> changed.put(name, field.mapTensors(change)));
                yield new Fields(changed);
            }
            case Num _, Size _, Text _, Function _, Invalid _ -> this;
        };
    }

    /** The column of a file that this is, as it was read. */
    default Optional<Column> source() {
        return this instanceof Tensor || this instanceof Labels
                ? tensors().getFirst().source()
                : Optional.empty();
    }
}
