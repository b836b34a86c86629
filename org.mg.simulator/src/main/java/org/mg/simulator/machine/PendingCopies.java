package org.mg.simulator.machine;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.MemoryRegion;

/** The asynchronous copies that each lane of a warp has begun and not waited for, in groups. */
public final class PendingCopies {
    private record Copy(MemoryRegion region, long address, int bytes, long stamp, int group) {}

    private final Clock clock;
    private final List<ArrayDeque<Copy>> byLane =
            Stream.generate(ArrayDeque<Copy>::new).limit(Warp.SIZE).toList();
    private final int[] committed = new int[Warp.SIZE];

    PendingCopies(Clock clock) {
        this.clock = clock;
    }

    public void add(int lane, MemoryRegion region, long address, int bytes, long stamp) {
        byLane.get(lane).add(new Copy(region, address, bytes, stamp, committed[lane]));
    }

    public void commit(int lanes) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            committed[Integer.numberOfTrailingZeros(rest)]++;
        }
    }

    /** All but the latest so many groups count as written now, so other threads still need a barrier. */
    public void await(int lanes, int allowed) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            ArrayDeque<Copy> copies = byLane.get(lane);
            while (!copies.isEmpty() && copies.element().group < committed[lane] - allowed) {
                Copy copy = copies.remove();
                copy.region.endCopy(
                        copy.address,
                        copy.bytes,
                        clock.stamp(Clock.stepOf(copy.stamp), Clock.threadOf(copy.stamp), false));
            }
        }
    }

    /** A block may end with copies under way, which the next one must not see. */
    void forget() {
        for (ArrayDeque<Copy> copies : byLane) {
            for (Copy copy = copies.poll(); copy != null; copy = copies.poll()) {
                copy.region.endCopy(copy.address, copy.bytes, copy.stamp);
            }
        }
        Arrays.fill(committed, 0);
    }
}
