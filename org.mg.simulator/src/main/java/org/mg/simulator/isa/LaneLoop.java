package org.mg.simulator.isa;

import com.google.common.io.Resources;
import java.io.IOException;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.mg.simulator.machine.Warp;

/** Applies one scalar function in each lane of a warp. */
interface LaneLoop {
    /**
     * What one lane computes from up to three operands. An operand narrower than 64 bits has garbage in its high bits.
     */
    @FunctionalInterface
    interface Scalar {
        long apply(long a, long b, long c);
    }

    void apply(long[] result, long[] a, long[] b, long[] c, int lanes);

    /**
     * A single loop for all functions would make a virtual call in each lane. So each function gets a copy of the
     * template's class, in which it is a constant that the JIT inlines and often vectorises.
     */
    static LaneLoop of(Scalar scalar) {
        try {
            byte[] template = Resources.toByteArray(Resources.getResource(LaneLoop.class, "LaneLoop$Template.class"));
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(template, scalar, true)
                    .lookupClass()
                    .asSubclass(LaneLoop.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new LinkageError("cannot copy the lane loop", e);
        }
    }

    final class Template implements LaneLoop {
        private static final Scalar SCALAR = classData();

        private static Scalar classData() {
            try {
                return MethodHandles.classData(MethodHandles.lookup(), ConstantDescs.DEFAULT_NAME, Scalar.class);
            } catch (IllegalAccessException e) {
                throw new LinkageError("cannot read the lane loop's function", e);
            }
        }

        @Override
        public void apply(long[] result, long[] a, long[] b, long[] c, int lanes) {
            if (lanes == Warp.ALL) {
                for (int lane = 0; lane < Warp.SIZE; lane++) {
                    result[lane] = SCALAR.apply(a[lane], b[lane], c[lane]);
                }
                return;
            }
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                int lane = Integer.numberOfTrailingZeros(rest);
                result[lane] = SCALAR.apply(a[lane], b[lane], c[lane]);
            }
        }
    }
}
