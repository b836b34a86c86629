package org.mg.codegen.backend.cpu;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/**
 * A user's choices for the CPU's loops, in place of our own. Neither changes the order of a sum that must keep it.
 *
 * @param tile the size of a piece of work along each parallel loop
 * @param unroll how many steps of an innermost loop are written out
 */
public record Tuning(OptionalInt tile, int unroll) {
    /** Unrolling in full stops here, since compile time grows with it. */
    public static final int MAX_UNROLL = 64;

    public static final Tuning NONE = new Tuning(OptionalInt.empty(), 1);

    /** The sizes of a tile along the first so many loops, if the user has chosen one. */
    Optional<Map<Integer, Val>> tileAlong(int loops) {
        return tile.stream()
                .boxed()
                .findFirst()
                .map(size -> Maps.toMap(IntStream.range(0, loops).boxed().toList(), _ -> Val.of(size)));
    }

    /** A loop over a range that holds a whole number of steps. */
    void loop(Code code, Range range, int step, Consumer<Val> body) {
        long steps = code.sub(range.to(), range.from()) instanceof Val.Whole(long length, Type _)
                ? length / step
                : Long.MAX_VALUE;
        range.unrolled(
                code, step, Math.clamp(Math.min(steps, unroll), 1, MAX_UNROLL), counters -> counters.forEach(body));
    }
}
