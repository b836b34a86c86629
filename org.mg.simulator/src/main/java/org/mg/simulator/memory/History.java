package org.mg.simulator.memory;

import org.mg.gpu.Fault.Cause;
import org.mg.simulator.ptx.Space;

/**
 * Shadow memory: the latest accesses to each cell of a region, which reveal data races and uninitialised reads. A cell
 * keeps its last write and two reads by different threads; two, so that at least one is by another thread than the next
 * writer. Cells are 8 bytes wide, until a narrower access splits them all.
 */
final class History {
    /** Marks the stamp of an asynchronous copy that has not been waited for. */
    static final long IN_FLIGHT = 1L << 62;

    private static final int WRITE = 0;
    private static final int READ = 1;
    private static final int OTHER_READ = 2;
    private static final int STAMPS = 3;

    private final MemoryRegion region;
    private final boolean diesWithBlock;
    private int cellShift = 3;
    private long[] stamps;

    History(MemoryRegion region, long words) {
        this.region = region;
        this.diesWithBlock = region.space() == Space.SHARED;
        this.stamps = newStamps(words);
    }

    /** A non-coherent read ({@code ld.global.nc}) may miss any write of the same launch, so such a write is a race. */
    void read(long offset, int bytes, Clock clock, long stamp, boolean coherent) {
        splitFor(bytes);
        long horizon = horizon(clock);
        for (int cell = index(offset), end = index(offset + bytes); cell < end; cell += STAMPS) {
            long written = stamps[cell + WRITE];
            if (written < horizon) {
                requireSurvives(written, offset);
            } else if (!coherent) {
                throw race(offset, "goes through the non-coherent cache after a write of the same launch", written);
            } else {
                requireOrdered(written, "write", offset, clock, stamp);
                if (Clock.isAtomic(stamps[cell + OTHER_READ])) {
                    requireOrdered(stamps[cell + OTHER_READ], "write", offset, clock, stamp);
                }
            }
            long read = stamps[cell + READ];
            stamps[cell + (read < horizon || clock.isOrdered(read, stamp) ? READ : OTHER_READ)] = stamp;
        }
    }

    void write(long offset, int bytes, Clock clock, long stamp) {
        splitFor(bytes);
        for (int cell = index(offset), end = index(offset + bytes); cell < end; cell += STAMPS) {
            long written = stamps[cell + WRITE];
            requireOrdered(written, "write", offset, clock, stamp);
            requireOrdered(stamps[cell + READ], "read", offset, clock, stamp);
            requireOrdered(stamps[cell + OTHER_READ], "read", offset, clock, stamp);
            boolean isOld = written < horizon(clock);
            if (isOld && Clock.isAtomic(stamp)) {
                requireSurvives(written, offset);
            }
            // Two atomic updates may be unordered, and a later plain access has to follow both.
            stamps[cell + (isOld || clock.isOrdered(written, stamp) ? WRITE : OTHER_READ)] = stamp;
        }
    }

    /** Of a write that has been noted. */
    void restamp(long offset, int bytes, long stamp) {
        for (int cell = index(offset), end = index(offset + bytes); cell < end; cell += STAMPS) {
            stamps[cell + WRITE] = stamp;
        }
    }

    void writeFromHost(long offset, long bytes) {
        splitFor(offset | bytes);
        for (int cell = index(offset), end = index(offset + bytes); cell < end; cell += STAMPS) {
            stamps[cell + WRITE] = Clock.HOST;
        }
    }

    void readFromHost(long offset, long bytes) {
        splitFor(offset | bytes);
        for (long at = offset; at < offset + bytes; at += 1L << cellShift) {
            requireSurvives(stamps[index(at) + WRITE], at);
        }
    }

    /** Copies the history along with the bytes, so that a copy of uninitialised memory is uninitialised too. */
    void copyFrom(History source, long from, long to, long bytes) {
        source.splitFor(from | to | bytes | (1L << cellShift));
        splitFor(1L << source.cellShift);
        System.arraycopy(source.stamps, index(from), stamps, index(to), index(bytes));
    }

    /** The earliest time of an access that can race with the present one. */
    private long horizon(Clock clock) {
        return diesWithBlock ? clock.blockStart() : clock.launchStart();
    }

    /** Fails unless the cell holds a value from before this launch. Shared memory never does. */
    private void requireSurvives(long written, long offset) {
        if (written == 0 || diesWithBlock) {
            throw uninitialised(offset);
        }
    }

    private void requireOrdered(long earlier, String access, long offset, Clock clock, long stamp) {
        if (earlier >= IN_FLIGHT) {
            throw race(offset, "races with a cp.async that has not been waited for", earlier - IN_FLIGHT);
        } else if (earlier >= horizon(clock) && !clock.isOrdered(earlier, stamp) && !Clock.isAtomic(earlier & stamp)) {
            String rival = earlier < clock.blockStart()
                    ? "another block of the launch"
                    : "another thread, with no barrier between them";
            throw race(
                    offset, "races with a " + (Clock.isAtomic(earlier) ? "write" : access) + " by " + rival, earlier);
        }
    }

    private Violation uninitialised(long offset) {
        String hint = diesWithBlock ? ": a write or a barrier is missing" : "";
        return new Violation(Cause.UNINITIALISED, region.at(offset) + " finds uninitialised memory" + hint);
    }

    private Violation race(long offset, String how, long earlier) {
        return new Violation(Cause.RACE, region.at(offset) + " " + how, earlier);
    }

    private int index(long offset) {
        return (int) (offset >> cellShift) * STAMPS;
    }

    /** Splits the cells, if need be, until their width divides this offset or size. */
    private void splitFor(long number) {
        if ((number & ((1L << cellShift) - 1)) != 0) {
            split(cellShift - Long.numberOfTrailingZeros(number));
        }
    }

    private void split(int halvings) {
        long[] finer = newStamps((long) (stamps.length / STAMPS) << halvings);
        for (int cell = 0; cell < finer.length / STAMPS; cell++) {
            System.arraycopy(stamps, (cell >> halvings) * STAMPS, finer, cell * STAMPS, STAMPS);
        }
        stamps = finer;
        cellShift -= halvings;
    }

    private static long[] newStamps(long cells) {
        return MemoryRegion.newWords(cells * STAMPS);
    }
}
