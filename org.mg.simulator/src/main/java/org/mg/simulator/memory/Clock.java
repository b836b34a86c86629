package org.mg.simulator.memory;

import java.util.Arrays;

/**
 * A logical clock that decides whether one memory access happens before another. It ticks at each launch, thread block
 * and barrier. An access is recorded as a <em>stamp</em>, a {@code long} that packs, from the high bits down: the time,
 * the instruction's index, whether it is atomic, and the thread. Blocks run one after another, so the time also
 * identifies the block.
 */
public final class Clock {
    public static final int MOST_STEPS = 1 << 18;

    /** The stamp of what the host wrote, which is earlier than every launch. */
    static final long HOST = 1;

    private static final int THREADS = 1024;
    private static final int ATOMIC = THREADS;
    private static final int STEP_SHIFT = 11;
    private static final long TICK = (long) MOST_STEPS << STEP_SHIFT;

    private long now;
    private long launchStart;
    private long blockStart;
    private long lastBarrier;
    private long[] blockStarts = new long[64];
    private int blocks;

    /**
     * A vector clock for each thread: the accesses that {@code lane} of the same warp made before the time {@code
     * seen[thread][lane]} happen before the thread's own, through warp barriers.
     */
    private final long[][] seen = new long[THREADS][32];

    public void startLaunch() {
        launchStart = tick();
        blocks = 0;
    }

    public void startBlock() {
        blockStart = tick();
        lastBarrier = blockStart;
        if (blocks == blockStarts.length) {
            blockStarts = Arrays.copyOf(blockStarts, 2 * blocks);
        }
        blockStarts[blocks++] = blockStart;
    }

    public void passBarrier() {
        lastBarrier = tick();
    }

    /** A warp barrier: merges the vector clocks of the lanes that take part. */
    public void passWarpBarrier(int firstThread, int lanes) {
        long time = tick();
        long[] joined = new long[32];
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Integer.numberOfTrailingZeros(rest);
            Arrays.setAll(joined, other -> Math.max(joined[other], seen[firstThread + lane][other]));
            joined[lane] = time;
        }
        for (int rest = lanes; rest != 0; rest &= rest - 1) {
            seen[firstThread + Integer.numberOfTrailingZeros(rest)] = joined;
        }
    }

    private long tick() {
        now += TICK;
        return now;
    }

    public long stamp(int step, int thread, boolean atomic) {
        return now | ((long) step << STEP_SHIFT) | (atomic ? ATOMIC : 0) | thread;
    }

    public static int threadOf(long stamp) {
        return (int) stamp & (THREADS - 1);
    }

    public static int stepOf(long stamp) {
        return (int) (stamp >> STEP_SHIFT) & (MOST_STEPS - 1);
    }

    static boolean isAtomic(long stamp) {
        return (stamp & ATOMIC) != 0;
    }

    /** The linear index of the block that made an access of this launch. */
    public int blockOf(long stamp) {
        int found = Arrays.binarySearch(blockStarts, 0, blocks, stamp);
        return found >= 0 ? found : -found - 2;
    }

    long launchStart() {
        return launchStart;
    }

    long blockStart() {
        return blockStart;
    }

    /** Whether an access of this launch comes before the present one on every GPU. */
    boolean isOrdered(long earlier, long present) {
        if (earlier < lastBarrier) {
            return earlier >= blockStart;
        }
        int other = threadOf(earlier);
        int thread = threadOf(present);
        return other == thread || ((other ^ thread) < 32 && earlier < seen[thread][other & 31]);
    }
}
