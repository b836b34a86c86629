package org.mg.simulator.memory;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;
import org.mg.gpu.DeviceException;
import org.mg.gpu.Fault.Cause;
import org.mg.simulator.ptx.Space;

/** One allocation or variable. A local one has a copy for each thread of a block. */
public final class MemoryRegion {
    private final String name;
    private final Space space;
    private final long start;
    private final long size;
    private final int wordsPerThread;
    private long[] words;

    /** Null for memory that threads cannot use to communicate, where no race is possible. */
    private final @Nullable History history;

    /** The start is a generic address. */
    MemoryRegion(String name, Space space, long start, long size) {
        this.name = name;
        this.space = space;
        this.start = start;
        this.size = size;
        this.words = newWords(Math.ceilDiv(size, 8));
        this.wordsPerThread = space == Space.LOCAL ? words.length : 0;
        this.history = space == Space.GLOBAL || space == Space.SHARED ? new History(this, words.length) : null;
    }

    static long[] newWords(long count) {
        try {
            return new long[Math.toIntExact(count)];
        } catch (OutOfMemoryError | ArithmeticException e) {
            throw new DeviceException(
                    DeviceException.Kind.OUT_OF_MEMORY,
                    "the simulator is out of memory; use smaller tensors, or give Java more with MGC_JAVA_OPTS=-Xmx...");
        }
    }

    public Space space() {
        return space;
    }

    public long start() {
        return start;
    }

    public long size() {
        return size;
    }

    public void makeRoomFor(int threads) {
        if (words.length < wordsPerThread * threads) {
            words = newWords((long) wordsPerThread * threads);
        }
    }

    public boolean contains(long address, long bytes) {
        long offset = address - start;
        return offset >= 0 && offset <= size - bytes;
    }

    public void requireAligned(long address, int bytes) {
        if ((address & (bytes - 1)) != 0) {
            throw new Violation(Cause.MISALIGNED, at(address - start) + " is misaligned");
        }
    }

    public void noteRead(long address, int bytes, Clock clock, long stamp, boolean coherent) {
        if (history != null) {
            history.read(address - start, bytes, clock, stamp, coherent);
        }
    }

    public void noteWrite(long address, int bytes, Clock clock, long stamp) {
        if (history != null) {
            history.write(address - start, bytes, clock, stamp);
        } else if (space != Space.LOCAL) {
            throw new Violation(Cause.READ_ONLY, at(address - start) + " goes to read-only memory");
        }
    }

    /** A write to shared memory that nothing may touch before {@link #endCopy}. */
    public void beginCopy(long address, int bytes, Clock clock, long stamp) {
        noteWrite(address, bytes, clock, stamp);
        endCopy(address, bytes, stamp | History.IN_FLIGHT);
    }

    public void endCopy(long address, int bytes, long stamp) {
        requireNonNull(history).restamp(address - start, bytes, stamp);
    }

    /** The aligned value at this address, in the low bits. */
    public long get(long address, int thread) {
        long offset = address - start;
        return words[(int) (offset >> 3) + thread * wordsPerThread] >>> (offset << 3);
    }

    public void set(long address, int thread, int bytes, long value) {
        long offset = address - start;
        int word = (int) (offset >> 3) + thread * wordsPerThread;
        long mask = (-1L >>> (-8 * bytes)) << (offset << 3);
        words[word] = (words[word] & ~mask) | ((value << (offset << 3)) & mask);
    }

    public void copyFromHost(long address, MemorySegment source) {
        slice(address, source.byteSize()).copyFrom(source);
        markWritten(address, source.byteSize());
    }

    public void markWritten(long address, long bytes) {
        if (history != null) {
            history.writeFromHost(address - start, bytes);
        }
    }

    public void copyToHost(MemorySegment destination, long address) {
        if (history != null) {
            history.readFromHost(address - start, destination.byteSize());
        }
        destination.copyFrom(slice(address, destination.byteSize()));
    }

    public void copyFrom(MemoryRegion source, long from, long to, long bytes) {
        slice(to, bytes).copyFrom(source.slice(from, bytes));
        if (history != null && source.history != null) {
            history.copyFrom(source.history, from - source.start, to - start, bytes);
        }
    }

    private MemorySegment slice(long address, long bytes) {
        return MemorySegment.ofArray(words).asSlice(address - start, bytes);
    }

    String at(long offset) {
        return "at offset " + offset + " of " + name + " (" + space + ", " + count(size) + ")";
    }

    static String count(long bytes) {
        return bytes + (bytes == 1 ? " byte" : " bytes");
    }
}
