package org.mg.codegen.backend.gpu;

import com.google.common.math.LongMath;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** A formula in a kernel's sizes. The kernel, its launcher and its header comment all use the same one. */
sealed interface SizeFormula {
    enum Operator {
        PLUS("%s + %s"),
        MINUS("%s - %s"),
        TIMES("%s * %s"),
        DIVIDE_UP("ceil(%s / %s)"),
        MIN("min(%s, %s)"),
        MAX("max(%s, %s)");

        private final String spelling;

        Operator(String spelling) {
            this.spelling = spelling;
        }

        private long apply(long a, long b) {
            return switch (this) {
                case PLUS -> LongMath.saturatedAdd(a, b);
                case MINUS -> LongMath.saturatedSubtract(a, b);
                case TIMES -> LongMath.saturatedMultiply(a, b);
                case DIVIDE_UP -> Math.ceilDiv(a, b);
                case MIN -> Math.min(a, b);
                case MAX -> Math.max(a, b);
            };
        }
    }

    record Given(Size size) implements SizeFormula {}

    record Combined(Operator operator, SizeFormula a, SizeFormula b) implements SizeFormula {}

    /** A part that is spelled once, under this name. */
    record Named(String name, SizeFormula value) implements SizeFormula {}

    static SizeFormula of(long value) {
        return new Given(new Size.Static(value));
    }

    static SizeFormula of(Size size) {
        return new Given(size);
    }

    /** The value, if it is known while compiling. */
    default OptionalLong fixed() {
        return this instanceof Given(Size.Static(long value)) ? OptionalLong.of(value) : OptionalLong.empty();
    }

    default boolean is(long value) {
        return equals(of(value));
    }

    default boolean isAtMost(long limit) {
        return fixed().isPresent() && fixed().getAsLong() <= limit;
    }

    /** The least power of two that holds it, or the limit, which is one too. */
    default int powerOfTwoUpTo(int limit) {
        return isAtMost(limit) ? Integer.highestOneBit(Math.max(1, 2 * (int) fixed().getAsLong() - 1)) : limit;
    }

    default SizeFormula plus(SizeFormula other) {
        return is(0) ? other : other.is(0) ? this : combine(Operator.PLUS, other);
    }

    default SizeFormula minus(long other) {
        return minus(of(other));
    }

    default SizeFormula minus(SizeFormula other) {
        return combine(Operator.MINUS, other);
    }

    default SizeFormula times(SizeFormula other) {
        return is(1) || other.is(0) ? other : is(0) || other.is(1) ? this : combine(Operator.TIMES, other);
    }

    default SizeFormula divideUp(long divisor) {
        return divideUp(of(divisor));
    }

    /** The divisor is positive, and no product, which its text would not show as one. */
    default SizeFormula divideUp(SizeFormula divisor) {
        return divisor.is(1) ? this : combine(Operator.DIVIDE_UP, divisor);
    }

    default SizeFormula min(SizeFormula other) {
        return combine(Operator.MIN, other);
    }

    default SizeFormula max(SizeFormula other) {
        return combine(Operator.MAX, other);
    }

    default SizeFormula named(String name) {
        return this instanceof Given ? this : new Named(name, this);
    }

    private SizeFormula combine(Operator operator, SizeFormula other) {
        return fixed().isPresent() && other.fixed().isPresent()
                ? of(operator.apply(fixed().getAsLong(), other.fixed().getAsLong()))
                : new Combined(operator, this, other);
    }

    default Val in(Frame frame) {
        Code code = frame.code();
        return switch (this) {
            case Given(Size size) -> frame.size(size);
            case Named named -> named.value.in(frame);
            case Combined(Operator operator, SizeFormula a, SizeFormula b) ->
                switch (operator) {
                    case PLUS -> code.add(a.in(frame), b.in(frame));
                    case MINUS -> code.sub(a.in(frame), b.in(frame));
                    case TIMES -> code.mul(a.in(frame), b.in(frame));
                    case DIVIDE_UP -> code.divideUp(a.in(frame), b.in(frame));
                    case MIN -> code.min(a.in(frame), b.in(frame));
                    case MAX -> code.max(a.in(frame), b.in(frame));
                };
        };
    }

    default String text() {
        return switch (this) {
            case Given(Size.Static(long value)) -> Long.toString(value);
            case Given(Size.Passed(int argument)) -> "p" + argument;
            case Named named -> named.name;
            case Combined(Operator operator, SizeFormula a, SizeFormula b) ->
                operator.spelling.formatted(a.textUnder(operator), b.textUnder(operator));
        };
    }

    private String textUnder(Operator outer) {
        boolean isSum =
                this instanceof Combined inner && (inner.operator == Operator.PLUS || inner.operator == Operator.MINUS);
        return isSum && outer != Operator.MIN && outer != Operator.MAX ? "(" + text() + ")" : text();
    }

    /** Its named parts, each after those that it uses. */
    default Stream<Named> names() {
        return switch (this) {
            case Given _ -> Stream.empty();
            case Named named -> Stream.concat(named.value.names(), Stream.of(named));
            case Combined combined -> Stream.concat(combined.a.names(), combined.b.names());
        };
    }
}
