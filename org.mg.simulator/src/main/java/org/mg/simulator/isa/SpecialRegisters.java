package org.mg.simulator.isa;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.Dim3;
import org.mg.simulator.machine.Machine;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Warp;

final class SpecialRegisters {
    private SpecialRegisters() {}

    static Optional<Source> named(String name) {
        return Optional.ofNullable(name.matches(".*\\.[xyz]") ? component(name) : scalar(name));
    }

    private static @Nullable Source scalar(String name) {
        return switch (name) {
            case "WARP_SZ" -> Source.constant(Warp.SIZE);
            case "%laneid" -> ofLane(lane -> lane);
            case "%lanemask_eq" -> ofLane(lane -> 1L << lane);
            case "%lanemask_lt" -> ofLane(lane -> (1L << lane) - 1);
            case "%lanemask_le" -> ofLane(lane -> (2L << lane) - 1);
            case "%lanemask_gt" -> ofLane(lane -> -2L << lane);
            case "%lanemask_ge" -> ofLane(lane -> -1L << lane);
            default -> null;
        };
    }

    private static @Nullable Source component(String name) {
        int axis = name.charAt(name.length() - 1) - 'x';
        return switch (name.substring(0, name.length() - 2)) {
            case "%tid" -> warp -> warp.threadIndices(axis);
            case "%ntid" -> uniform(Machine::blockSize, axis);
            case "%ctaid" -> uniform(Machine::blockIndex, axis);
            case "%nctaid" -> uniform(Machine::gridSize, axis);
            default -> null;
        };
    }

    private static Source ofLane(LongUnaryOperator formula) {
        long[] values = LongStream.range(0, Warp.SIZE).map(formula).toArray();
        return _ -> values;
    }

    private static Source uniform(Function<Machine, Dim3> register, int axis) {
        long[] values = new long[Warp.SIZE];
        return warp -> {
            Dim3 all = register.apply(warp.machine());
            int value = axis == 0 ? all.x() : axis == 1 ? all.y() : all.z();
            if (values[0] != value) {
                Arrays.fill(values, value);
            }
            return values;
        };
    }
}
