package org.mg.codegen.backend.math;

import static java.math.BigInteger.ONE;

import com.google.common.primitives.ImmutableLongArray;
import java.math.BigInteger;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Data;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/** The binary expansion of 2/pi, as far as the greatest double needs it. */
final class TwoOverPi {
    /** A word starts every 32 bits, so that any 32 bits in a row are in one word. */
    private static final int STRIDE = 32;

    private static final int WORDS = 38;
    private static final int LEADING_ZEROS = 64;
    private static final int PRECISION = WORDS * STRIDE + 128;
    private static final Data TABLE = table();

    private TwoOverPi() {}

    /** The {@code width} bits that come {@code skipped} places after the point, which may be as few as -64. */
    static Bits bits(Bits skipped, int width) {
        VectorCode scope = skipped.scope();
        Code code = scope.code();
        Bits position = skipped.plus(LEADING_ZEROS);
        Val index = position.shiftedRight(Integer.numberOfTrailingZeros(STRIDE)).val();
        Val table = scope.unit().address(TABLE);
        Val words = code.vector(scope.lanes(), lane -> code.load(Type.I64, code.offset(table, code.lane(index, lane))));
        return new Bits(scope, words).shiftedLeft(position.and(STRIDE - 1)).shiftedRight(Long.SIZE - width);
    }

    private static Data table() {
        // Machin's formula.
        BigInteger quarterPi = arccotangent(5).shiftLeft(2).subtract(arccotangent(239));
        BigInteger twoOverPi = ONE.shiftLeft(2 * PRECISION - 1).divide(quarterPi);
        return new Data.Words(ImmutableLongArray.copyOf(IntStream.range(0, WORDS)
                .mapToLong(word -> twoOverPi
                        .shiftRight(PRECISION + LEADING_ZEROS - word * STRIDE - Long.SIZE)
                        .longValue())));
    }

    /** Times 2^PRECISION. */
    private static BigInteger arccotangent(long x) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger power = ONE.shiftLeft(PRECISION).divide(BigInteger.valueOf(x));
        for (long n = 1; power.signum() != 0; n += 2) {
            sum = sum.add(power.divide(BigInteger.valueOf(n)));
            power = power.divide(BigInteger.valueOf(-x * x));
        }
        return sum;
    }
}
