package org.mg.spark;

import java.util.List;
import org.mg.runtime.api.Value;

/** What a def gets for one parameter: a batch of rows of some columns, or the same value in every call. A null is NaN. */
public sealed interface Input {
    /** A {@code tensor[rows]}, from a column of numbers or booleans. */
    static Input column(String name) {
        return new Scalar(name);
    }

    /** A {@code tensor[rows x k]}, from k such columns. */
    static Input columns(String... names) {
        return new Scalars(List.of(names));
    }

    /** A {@code tensor[rows x length]}, from a column of arrays of those. */
    static Input array(String name, int length) {
        return new Array(name, length);
    }

    /** A tensor or a record, such as a model's weights. */
    static Input value(Value value) {
        return new Fixed(value);
    }

    record Scalar(String column) implements Input {}

    record Scalars(List<String> columns) implements Input {}

    record Array(String column, int length) implements Input {}

    record Fixed(Value value) implements Input {}
}
