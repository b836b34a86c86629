package org.mg.dsl.program;

import java.util.SequencedMap;

/** One item of a {@code print}. The items take their tensors from one list, in order. */
public sealed interface Printed {
    /** Takes a rank-0 tensor for each hole. */
    record Text(Template template) implements Printed {}

    record Tensor() implements Printed {}

    record Fields(SequencedMap<String, Printed> fields) implements Printed {}
}
