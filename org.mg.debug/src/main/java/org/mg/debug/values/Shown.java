package org.mg.debug.values;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.mg.charts.Numerals;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.runtime.Capture;

/** A value of a stopped program. */
public sealed interface Shown permits Shown.Plain, Shown.Fields, TensorView {
    String type();

    /** One line. */
    String summary();

    /** One line without shapes, for where the source shows them already. */
    default String contents() {
        return summary();
    }

    /** A number, a size, a string or a function. */
    record Plain(String type, String summary) implements Shown {}

    record Fields(SequencedMap<String, Shown> fields) implements Shown {
        private static final int MOST_FIELDS = 3;

        @Override
        public String type() {
            return "record";
        }

        @Override
        public String contents() {
            return fields.entrySet().stream()
                    .limit(MOST_FIELDS)
                    .map(field -> field.getKey() + ": "
                            + (field.getValue() instanceof Fields inner
                                    ? inner.summary()
                                    : field.getValue().contents()))
                    .collect(joining("; ", "{", fields.size() > MOST_FIELDS ? "; …}" : "}"));
        }

        @Override
        public String summary() {
            return fields.keySet().stream().map(Value.Fields::spelled).collect(joining(", ", "{", "}"));
        }
    }

    static Shown of(Value value, Function<Variable, Capture> tensors, ToLongFunction<Dim> sizes) {
        return switch (value) {
            case Value.Num(double number) -> new Plain("number", Numerals.of(number));
            case Value.Size(Dim size) -> new Plain("size", Long.toString(sizes.applyAsLong(size)));
            case Value.Tensor(Variable tensor) -> TensorView.of(tensors.apply(tensor), tensor.shape(), List.of());
            case Value.Labels(Variable codes, Column column) ->
                TensorView.of(tensors.apply(codes), codes.shape(), column.levels());
            case Value.Fields(var fields) ->
                new Fields(new LinkedHashMap<>(Maps.transformValues(fields, field -> of(field, tensors, sizes))));
            case Value.Text(String text) -> new Plain("string", '"' + text + '"');
            case Value.Function function -> new Plain("function", function.name());
            case Value.Invalid _ -> new Plain("unknown", "unknown");
        };
    }
}
