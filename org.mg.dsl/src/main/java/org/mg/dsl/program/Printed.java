package org.mg.dsl.program;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.mg.dsl.shape.Failure;

/** One item of a {@code print}. The items take their tensors from one list, in order. */
public sealed interface Printed {
    /** Takes a rank-0 tensor for each hole. */
    record Text(Template template) implements Printed {}

    record Tensor() implements Printed {}

    /** Takes a tensor of positions among these texts, with NaN for none. */
    record Labels(List<String> levels) implements Printed {
        /** As the C runtime reads them: each ends in a {@link Failure#HOLE}. */
        public String encoded() {
            return levels.stream()
                    .map(level -> Failure.printable(level) + Failure.HOLE)
                    .collect(joining());
        }
    }

    /** Takes a vector of bytes, which is a text in UTF-8. */
    record Bytes() implements Printed {}

    /** Makes a picture of the two items after it: a title, and a record of series or of one image. */
    enum Picture implements Printed {
        PLOT,
        SCATTER,
        IMAGE;

        public static Optional<Picture> named(String keyword) {
            return Stream.of(values())
                    .filter(kind -> kind.keyword().equals(keyword))
                    .findAny();
        }

        public String keyword() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** Hands the tensors after it to a debugger, which knows the place by this number, and prints nothing. */
    record Probe(int site) implements Printed {}

    /** How a value is shown or saved. It is a tensor, labels or a record. */
    static Printed of(Value value) {
        return switch (value) {
            case Value.Fields(var fields) -> new Fields(new LinkedHashMap<>(Maps.transformValues(fields, Printed::of)));
            case Value.Labels labels -> new Labels(labels.column().levels());
            default -> new Tensor();
        };
    }

    record Fields(SequencedMap<String, Printed> fields) implements Printed {}
}
