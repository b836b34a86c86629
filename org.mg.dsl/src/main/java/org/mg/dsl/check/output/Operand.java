package org.mg.dsl.check.output;

import java.util.Optional;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** A value, and where it was written. */
public record Operand(Value value, Span span) {
    public boolean isInvalid() {
        return value instanceof Value.Invalid;
    }

    /** Numbers and sizes count as rank 0. */
    public Shape shape() {
        return value instanceof Value.Tensor(Variable variable) ? variable.shape() : Shape.SCALAR;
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

    public Rejection wrongKind(String rule) {
        String found = switch (value) {
            case Value.Num number -> number.digits();
            case Value.Size _ -> "a size";
            case Value.Tensor _, Value.Invalid _ -> "a tensor";
        };
        return new Rejection(Problem.WRONG_KIND, span, rule + ", not " + found).showing(this);
    }

    public String label() {
        return shape().rank() > 0 ? shape().toString() : value.describe();
    }
}
