package org.mg.simulator.memory;

import java.util.Arrays;

/**
 * Knows which accesses are ordered. Time advances at each launch, block and barrier, and an access is remembered as a
 * <em>stamp</em>: from the high bits down its time, its step in the kernel, whether it is atomic, and its thread.
 * Blocks run one after another, so a stamp's time also tells its block.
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

    /** For a thread and a lane of its warp, the time until which warp barriers put that lane's accesses first. */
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

    /** Each of these lanes comes to know whatever any of them knew. */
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
