package org.mg.simulator.machine;

import java.util.Arrays;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Dim3;
import org.mg.gpu.Fault.Cause;

/**
 * A warp: 32 threads, or lanes. Those at the same instruction execute it together, and a set of lanes is a bit mask.
 * After a divergent branch the inactive lanes are <em>parked</em>, each with its own program counter, and those of
 * lowest {@link Ranking rank} run next.
 */
public final class Warp {
    public static final int SIZE = 32;
    public static final int ALL = -1;

    private final Machine machine;
    private final int firstThread;
    private final PendingCopies copies;
    private final int[] parkedAt = new int[SIZE];
    private final long[][] threadIndices = new long[3][SIZE];
    private Dim3 blockSize = Dim3.of(0);
    private long[][] registers = new long[0][];
    private int[] ranks = new int[0];

    private int launched;
    private int live;
    private int active;
    private int current;
    private int next;

    /** The lowest rank among the parked lanes that can run. The active lanes yield when they reach it. */
    private int horizon;

    /** Parked lanes that cannot go on until others join them. */
    private int waiting;

    /** The fault to report if a group of lanes waits for ever, indexed by the group's first lane. */
    private final Cause[] waitingFaults = new Cause[SIZE];

    private boolean atBarrier;

    Warp(Machine machine, int firstThread) {
        this.machine = machine;
        this.firstThread = firstThread;
        this.copies = new PendingCopies(machine.clock());
    }

    public Machine machine() {
        return machine;
    }

    public PendingCopies copies() {
        return copies;
    }

    /** The lane's linear index in its block. */
    public int thread(int lane) {
        return firstThread + lane;
    }

    /** Each lane's {@code %tid} along x, y or z, which are 0, 1 and 2. */
    public long[] threadIndices(int axis) {
        return threadIndices[axis];
    }

    /** The step being executed, or the barrier at which the warp stopped. */
    public int step() {
        return current;
    }

    long[] register(int index) {
        return registers[index];
    }

    boolean isAtBarrier() {
        return atBarrier;
    }

    void start(int registerCount, int[] stepRanks, Dim3 block) {
        if (!block.equals(blockSize)) {
            placeIn(block);
        }
        int had = registers.length;
        if (had < registerCount) {
            registers = Arrays.copyOf(registers, registerCount);
            for (int index = had; index < registerCount; index++) {
                registers[index] = new long[SIZE];
            }
        }
        copies.forget();
        ranks = stepRanks;
        live = launched;
        waiting = 0;
        Arrays.fill(parkedAt, 0);
    }

    private void placeIn(Dim3 block) {
        blockSize = block;
        launched = ALL >>> Math.max(0, firstThread + SIZE - (int) block.count());
        for (int lane = 0; lane < SIZE; lane++) {
            Dim3 position = block.position(thread(lane));
            threadIndices[0][lane] = position.x();
            threadIndices[1][lane] = position.y();
            threadIndices[2][lane] = position.z();
        }
    }

    /** Runs until every thread has ended or the warp reaches a barrier, and returns the number of steps taken. */
    long run(DecodedInstruction[] steps) {
        long taken = 0;
        atBarrier = false;
        while (live != 0 && !atBarrier) {
            chooseLanes();
            do {
                current = next++;
                DecodedInstruction step = steps[current];
                Source guard = step.guard();
                int lanes = guard == null ? active : active & guard.trueLanes(this);
                if (lanes != 0) {
                    step.action().run(this, lanes);
                }
                taken++;
            } while (active != 0 && ranks[next] < horizon);
            park(active, next);
        }
        return taken;
    }

    private void chooseLanes() {
        int ready = live & ~waiting;
        if (ready == 0) {
            int lane = Integer.numberOfTrailingZeros(waiting);
            current = parkedAt[lane];
            throw divergence(waitingFaults[lane], lane, "the other lanes of its warp wait elsewhere");
        }
        int lowest = Integer.MAX_VALUE;
        horizon = Integer.MAX_VALUE;
        for (; ready != 0; ready &= ready - 1) {
            int step = parkedAt[Integer.numberOfTrailingZeros(ready)];
            if (ranks[step] < lowest) {
                horizon = lowest;
                lowest = ranks[step];
                next = step;
                active = Integer.lowestOneBit(ready);
            } else if (step == next) {
                active |= Integer.lowestOneBit(ready);
            } else {
                horizon = Math.min(horizon, ranks[step]);
            }
        }
    }

    private void park(int lanes, int step) {
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            parkedAt[Integer.numberOfTrailingZeros(rest)] = step;
        }
        active &= ~lanes;
    }

    public void jump(int lanes, int target) {
        if (lanes == active) {
            next = target;
        } else {
            park(lanes, target);
            horizon = Math.min(horizon, ranks[target]);
        }
    }

    public void exit(int lanes) {
        live &= ~lanes;
        active &= ~lanes;
        wake(waiting);
    }

    /**
     * For shuffles, votes and warp barriers: whether all the expected lanes that are still running have arrived. If
     * not, these lanes wait and retry the instruction; if the others never arrive, the fault is reported.
     */
    public boolean meet(int lanes, int expected, Cause fault) {
        if ((expected & live & ~lanes) == 0) {
            return true;
        }
        int alreadyHere = 0;
        for (int rest = waiting; rest != 0; rest &= rest - 1) {
            alreadyHere |= parkedAt[Integer.numberOfTrailingZeros(rest)] == current ? Integer.lowestOneBit(rest) : 0;
        }
        park(lanes, current);
        if (alreadyHere == 0) {
            waiting |= lanes;
            waitingFaults[Integer.numberOfTrailingZeros(lanes)] = fault;
        } else {
            wake(alreadyHere);
        }
        return false;
    }

    private void wake(int lanes) {
        waiting &= ~lanes;
        horizon = 0;
    }

    /** Stops the warp until the whole block has come. */
    public void arriveAtBarrier(int lanes) {
        if (meet(lanes, ALL, Cause.DIVERGENT_BARRIER)) {
            if (live != launched) {
                throw endedWithoutBarrier(
                        Integer.numberOfTrailingZeros(lanes), thread(Integer.numberOfTrailingZeros(launched & ~live)));
            }
            atBarrier = true;
            horizon = 0;
        }
    }

    DeviceException endedWithoutBarrier(int lane, int endedThread) {
        String how = "thread " + machine.blockSize().position(endedThread) + " ended without reaching it";
        return divergence(Cause.DIVERGENT_BARRIER, lane, how);
    }

    public DeviceException divergence(Cause cause, int lane, String how) {
        return fault(
                cause,
                lane,
                "a " + (cause == Cause.DIVERGENT_BARRIER ? "barrier" : "shuffle, vote or mma") + " is divergent: "
                        + how);
    }

    public DeviceException fault(Cause cause, int lane, String problem) {
        return machine.fault(cause, problem, machine.place(thread(lane), current), null);
    }
}
