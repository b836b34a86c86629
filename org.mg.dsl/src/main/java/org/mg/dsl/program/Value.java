package org.mg.dsl.program;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.mg.dsl.shape.Dim;

/** What the checker knows of an expression: one of the language's three kinds, or that it has an error. */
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
            case Invalid _ -> "unknown";
        };
    }
}
