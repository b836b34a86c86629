package org.mg.runtime.sim.isa;

import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.mg.runtime.gpu.Dim3;
import org.mg.runtime.sim.machine.Source;
import org.mg.runtime.sim.machine.Source.OfLane;
import org.mg.runtime.sim.machine.Warp;

final class SpecialRegisters {
    private SpecialRegisters() {}

    static Optional<Source> named(String name) {
        return Optional.ofNullable(name.matches(".*\\.[xyz]") ? component(name) : scalar(name))
                .map(Source::computed);
    }

    private static @Nullable OfLane scalar(String name) {
        return switch (name) {
            case "WARP_SZ" -> (_, _) -> Warp.SIZE;
            case "%laneid" -> (_, lane) -> lane;
            case "%lanemask_eq" -> (_, lane) -> 1L << lane;
            case "%lanemask_lt" -> (_, lane) -> (1L << lane) - 1;
            case "%lanemask_le" -> (_, lane) -> (2L << lane) - 1;
            case "%lanemask_gt" -> (_, lane) -> -2L << lane;
            case "%lanemask_ge" -> (_, lane) -> -1L << lane;
            default -> null;
        };
    }

    private static @Nullable OfLane component(String name) {
        ToIntFunction<Dim3> axis = name.endsWith("x") ? Dim3::x : name.endsWith("y") ? Dim3::y : Dim3::z;
        return switch (name.substring(0, name.length() - 2)) {
            case "%tid" -> (warp, lane) -> axis.applyAsInt(warp.machine().threadIndex(warp.thread(lane)));
            case "%ntid" -> (warp, _) -> axis.applyAsInt(warp.machine().blockSize());
            case "%ctaid" -> (warp, _) -> axis.applyAsInt(warp.machine().blockIndex());
            case "%nctaid" -> (warp, _) -> axis.applyAsInt(warp.machine().gridSize());
            default -> null;
        };
    }
}
