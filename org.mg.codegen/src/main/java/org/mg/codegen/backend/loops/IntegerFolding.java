package org.mg.codegen.backend.loops;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Integer arithmetic that needs no instruction. */
final class IntegerFolding {
    private IntegerFolding() {}

    static Optional<Val> fold(Opcode opcode, Val[] operands) {
        if (operands.length != 2) {
            return Optional.empty();
        }
        Val a = operands[0];
        Val b = operands[1];
        return Optional.ofNullable(
                a instanceof Val.Whole x && b instanceof Val.Whole y
                        ? constant(opcode, x.value(), y.value(), a.type())
                        : identity(opcode, a, b));
    }

    private static @Nullable Val constant(Opcode opcode, long a, long b, Type type) {
        Type bool = Type.BOOL.times(type.lanes());
        return switch (opcode) {
            case ADD -> new Val.Whole(a + b, type);
            case SUB -> new Val.Whole(a - b, type);
            case MUL -> new Val.Whole(a * b, type);
            case DIV, UNSIGNED_DIV -> b == 0 ? null : new Val.Whole(a / b, type);
            case REM, UNSIGNED_REM -> b == 0 ? null : new Val.Whole(a % b, type);
            case MIN -> new Val.Whole(Math.min(a, b), type);
            case MAX -> new Val.Whole(Math.max(a, b), type);
            case AND -> new Val.Whole(a & b, type);
            case OR -> new Val.Whole(a | b, type);
            case XOR -> new Val.Whole(a ^ b, type);
            case LT -> new Val.Whole(a < b ? 1 : 0, bool);
            case LE -> new Val.Whole(a <= b ? 1 : 0, bool);
            case EQ -> new Val.Whole(a == b ? 1 : 0, bool);
            case NE -> new Val.Whole(a != b ? 1 : 0, bool);
            default -> null;
        };
    }

    private static @Nullable Val identity(Opcode opcode, Val a, Val b) {
        return switch (opcode) {
            case ADD, OR -> a.is(0) ? b : b.is(0) ? a : null;
            case SUB -> b.is(0) ? a : null;
            case MUL -> a.is(0) || b.is(1) ? a : b.is(0) || a.is(1) ? b : null;
            case AND -> a.is(0) || b.equals(Val.of(true)) ? a : b.is(0) || a.equals(Val.of(true)) ? b : null;
            case DIV, UNSIGNED_DIV -> b.is(1) ? a : null;
            case REM, UNSIGNED_REM -> b.is(1) ? new Val.Whole(0, a.type()) : null;
            default -> null;
        };
    }
}
