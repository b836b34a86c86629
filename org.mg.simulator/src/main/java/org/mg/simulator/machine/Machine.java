package org.mg.simulator.machine;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.Fault;
import org.mg.gpu.Fault.Cause;
import org.mg.gpu.Fault.Place;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.KernelMemory;
import org.mg.simulator.memory.Violation;

/**
 * Runs a kernel launch: one thread block after another, and within a block each warp in turn up to the next barrier.
 * This fixed order hides no data race, since the {@link Clock} knows which accesses a GPU could reorder.
 */
public final class Machine {
    public static final int MOST_THREADS = 1024;

    /** A kernel that is ready to launch, with the counters of its launches so far. */
    public static final class Prepared {
        private final DecodedKernel program;
        private final DecodedInstruction[] steps;
        private final int[] ranks;
        private final Counters counters;

        public Prepared(DecodedKernel program, Counters counters) {
            this.program = program;
            this.steps = program.steps().toArray(DecodedInstruction[]::new);
            this.ranks = Ranking.of(program.steps());
            this.counters = counters;
        }
    }

    private final Clock clock = new Clock();
    private final Warp[] warps = new Warp[MOST_THREADS / Warp.SIZE];
    private final long[] addresses = new long[Warp.SIZE];
    private @Nullable Prepared kernel;
    private long launches;
    private Dim3 gridSize = Dim3.of(0);
    private Dim3 blockSize = Dim3.of(0);
    private Dim3 blockIndex = Dim3.of(0);

    public Machine() {
        for (int index = 0; index < warps.length; index++) {
            warps[index] = new Warp(this, index * Warp.SIZE);
        }
    }

    public void launch(Prepared launched, Dim3 grid, Dim3 block) {
        int threads = (int) block.count();
        int warpCount = Math.ceilDiv(threads, Warp.SIZE);
        kernel = launched;
        gridSize = grid;
        blockSize = block;
        launched.program.memory().makeRoomFor(threads);
        launched.counters.launches++;
        launches++;
        clock.startLaunch();
        for (long index = 0; index < grid.count(); index++) {
            blockIndex = grid.position(index);
            clock.startBlock();
            for (int warp = 0; warp < warpCount; warp++) {
                warps[warp].start(launched.program.registers(), launched.ranks, block);
            }
            while (runToBarrier(launched, warpCount)) {
                clock.passBarrier();
            }
        }
    }

    /** Runs each warp up to the next barrier. Returns false once all the block's threads have ended. */
    private boolean runToBarrier(Prepared launched, int warpCount) {
        for (int index = 0; index < warpCount; index++) {
            launched.counters.warpInstructions += warps[index].run(launched.steps);
            requireSameStop(warps[0], warps[index]);
        }
        return warps[0].isAtBarrier();
    }

    private void requireSameStop(Warp first, Warp other) {
        if (first.isAtBarrier() != other.isAtBarrier()) {
            throw first.isAtBarrier()
                    ? first.endedWithoutBarrier(0, other.thread(0))
                    : other.endedWithoutBarrier(0, first.thread(0));
        }
        if (first.isAtBarrier() && first.step() != other.step()) {
            throw fault(
                    Cause.DIVERGENT_BARRIER,
                    "a barrier is divergent: another thread of the block waits at a different one",
                    place(other.thread(0), other.step()),
                    place(first.thread(0), first.step()));
        }
    }

    /** Of all kernels. */
    public long launches() {
        return launches;
    }

    public Dim3 gridSize() {
        return gridSize;
    }

    public Dim3 blockSize() {
        return blockSize;
    }

    public Dim3 blockIndex() {
        return blockIndex;
    }

    /** Room for the addresses of the access in progress. */
    public long[] addresses() {
        return addresses;
    }

    public Clock clock() {
        return clock;
    }

    public KernelMemory memory() {
        return running().program.memory();
    }

    public Counters counters() {
        return running().counters;
    }

    private Prepared running() {
        return Objects.requireNonNull(kernel);
    }

    /** Reports a thread's wrong access. */
    public DeviceException fault(Violation violation, String problem, long stamp) {
        Place other = violation.otherStamp().isPresent()
                ? placeOf(violation.otherStamp().getAsLong())
                : null;
        return fault(violation.reason(), problem, placeOf(stamp), other);
    }

    DeviceException fault(Cause cause, String problem, Place place, @Nullable Place other) {
        return new DeviceException(
                new Fault(cause, problem, running().program.name(), place, Optional.ofNullable(other)));
    }

    Place place(int thread, int step) {
        return placeOf(clock.stamp(step, thread, false));
    }

    private Place placeOf(long stamp) {
        DecodedInstruction step = running().steps[Clock.stepOf(stamp)];
        return new Place(
                gridSize.position(clock.blockOf(stamp)),
                blockSize.position(Clock.threadOf(stamp)),
                step.ptxLine(),
                step.source());
    }
}
