package org.mg.runtime.api;

/** An argument or a result of a def: a tensor, or a record. */
public sealed interface Value permits Tensor, Fields {
    /**
     * This, as the tensor that it is.
     *
     * @throws IllegalStateException if it is a record
     */
    default Tensor asTensor() {
        return switch (this) {
            case Tensor tensor -> tensor;
            case Fields fields -> throw new IllegalStateException(fields + " is a record, not a tensor");
        };
    }

    /**
     * This, as the record that it is.
     *
     * @throws IllegalStateException if it is a tensor
     */
    default Fields asFields() {
        return switch (this) {
            case Fields fields -> fields;
            case Tensor tensor -> throw new IllegalStateException(tensor + " is a tensor, not a record");
        };
    }
}
