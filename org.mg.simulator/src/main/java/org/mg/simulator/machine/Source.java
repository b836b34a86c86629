package org.mg.simulator.machine;

import java.util.Arrays;
import org.mg.simulator.ptx.PtxType;

/** An operand's value in each of the 32 lanes. */
@FunctionalInterface
public interface Source {
    long[] values(Warp warp);

    /** A register, which is the only kind of operand that can be written. */
    record Register(int index, PtxType type) implements Source {
        @Override
        public long[] values(Warp warp) {
            return warp.register(index);
        }
    }

    record Negation(Source predicate) implements Source {
        @Override
        public long[] values(Warp warp) {
            return Arrays.stream(predicate.values(warp)).map(value -> ~value).toArray();
        }

        @Override
        public int trueLanes(Warp warp) {
            return ~predicate.trueLanes(warp);
        }
    }

    static Source constant(long value) {
        long[] values = new long[Warp.SIZE];
        Arrays.fill(values, value);
        return _ -> values;
    }

    /** The lanes in which this predicate holds. */
    default int trueLanes(Warp warp) {
        long[] values = values(warp);
        int lanes = 0;
        for (int lane = 0; lane < Warp.SIZE; lane++) {
            lanes |= ((int) values[lane] & 1) << lane;
        }
        return lanes;
    }
}
