package org.mg.spark;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.mg.runtime.api.Fields;
import org.mg.runtime.api.Tensor;
import org.mg.runtime.api.Value;

/** A {@link Value} that can be sent to another machine. */
sealed interface Packed extends Serializable {
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and too big to box.
    record Dense(long[] shape, double[] values) implements Packed {}

    record Named(List<String> names, List<Packed> fields) implements Packed {}

    static Packed of(Value value) {
        return switch (value) {
            case Tensor tensor -> new Dense(tensor.shape(), tensor.toArray());
            case Fields record ->
                new Named(
                        List.copyOf(record.asMap().keySet()), of(record.asMap().values()));
        };
    }

    static List<Packed> of(Collection<Value> values) {
        return values.stream().map(Packed::of).toList();
    }

    default Value value() {
        return switch (this) {
            case Dense(long[] shape, double[] values) -> Tensor.of(values, shape);
            case Named(var names, var fields) -> {
                Map<String, Value> values = new LinkedHashMap<>();
                IntStream.range(0, names.size())
                        .forEach(i -> values.put(names.get(i), fields.get(i).value()));
                yield Fields.of(values);
            }
        };
    }

    /** Depth first. */
    default Stream<Dense> tensors() {
        return switch (this) {
            case Dense dense -> Stream.of(dense);
            case Named named -> named.fields.stream().flatMap(Packed::tensors);
        };
    }

    /** As the language writes it, where a dimension cannot be 0. */
    default String type() {
        return switch (this) {
            case Dense dense ->
                LongStream.of(dense.shape)
                        .mapToObj(size -> size == 0 ? "?" : Long.toString(size))
                        .collect(joining("x", "tensor[", "]"));
            case Named(var names, var fields) ->
                IntStream.range(0, names.size())
                        .mapToObj(
                                i -> '"' + names.get(i) + "\": " + fields.get(i).type())
                        .sorted()
                        .collect(joining(", ", "{", "}"));
        };
    }
}
