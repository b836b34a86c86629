package org.mg.dsl.data.table;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.base.Throwables;
import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/** A file of little-endian f64s that is being written. A compiled program maps it, so the values never pass through LLVM. */
public final class ValueFile implements AutoCloseable {
    /** Java's heap is half of the machine's memory, and a run has to hold the values. */
    public static final long MAX_BYTES = 2 * Runtime.getRuntime().maxMemory();

    /** A file, with a checksum that follows its contents, so that nobody has to read them again. */
    public record Target(Path path, Checksum checksum) {
        public Target(Path path) {
            this(path, new Checksum());
        }
    }

    private static final int CHUNK = 1 << 16;

    private final FileChannel file;
    private final Checksum checksum;
    private final ByteBuffer bytes =
            ByteBuffer.allocateDirect(CHUNK * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final double[] chunk = new double[CHUNK];
    private int pending;
    private long written;

    /** The system takes a third as long to write a chunk as we take to parse one, so the two overlap. */
    private Future<?> writing = Futures.immediateVoidFuture();

    /** The file exists, and loses its contents. */
    public ValueFile(Target target) throws IOException {
        this.file = FileChannel.open(target.path, READ, WRITE, TRUNCATE_EXISTING);
        this.checksum = target.checksum;
    }

    public static IOException tooLarge() {
        return new IOException("it is too large for the " + (MAX_BYTES >> 20) + " MiB of memory that mgc may use");
    }

    static ImmutableDoubleArray read(Path path) throws IOException {
        ImmutableDoubleArray.Builder values =
                ImmutableDoubleArray.builder(Math.toIntExact(Files.size(path) / Double.BYTES));
        try (InputStream file = Files.newInputStream(path)) {
            for (byte[] part = file.readNBytes(CHUNK); part.length > 0; part = file.readNBytes(CHUNK)) {
                DoubleBuffer numbers =
                        ByteBuffer.wrap(part).order(ByteOrder.LITTLE_ENDIAN).asDoubleBuffer();
                while (numbers.hasRemaining()) {
                    values.add(numbers.get());
                }
            }
        }
        return values.build();
    }

    public void add(double value) throws IOException {
        chunk[pending++] = value;
        if (pending == CHUNK) {
            flush();
        }
    }

    public void add(double[] values) throws IOException {
        for (int done = 0; done < values.length; ) {
            int count = Math.min(values.length - done, CHUNK - pending);
            System.arraycopy(values, done, chunk, pending, count);
            done += count;
            pending += count;
            if (pending == CHUNK) {
                flush();
            }
        }
    }

    private void flush() throws IOException {
        Interruption.check();
        if ((written + pending) * Double.BYTES > MAX_BYTES) {
            throw tooLarge();
        }
        write(written, pending);
        written += pending;
        pending = 0;
    }

    /** The chunks come in order, from the first to the last, and may then all come again. */
    private void write(long start, int count) throws IOException {
        awaitWrite();
        bytes.clear().limit(count * Double.BYTES).asDoubleBuffer().put(chunk, 0, count);
        writing = ForkJoinPool.commonPool().submit(() -> {
            if (start == 0) {
                checksum.clear();
            }
            checksum.add(bytes);
            while (bytes.hasRemaining()) {
                file.write(bytes, start * Double.BYTES + bytes.position());
            }
            return bytes;
        });
    }

    private void awaitWrite() throws IOException {
        try {
            Uninterruptibles.getUninterruptibly(writing);
        } catch (ExecutionException e) {
            throw new IOException(Throwables.getRootCause(e).getMessage(), e);
        }
    }

    /** In the columns that have meanings, replaces each value other than NaN by the meaning at that position. */
    public void translate(List<Optional<double[]>> columns) throws IOException {
        flush();
        List<Integer> coded = Each.positions(columns, Optional::isPresent);
        for (long start = 0; start < written && !coded.isEmpty(); start += CHUNK) {
            int count = (int) Math.min(CHUNK, written - start);
            awaitWrite();
            bytes.clear().limit(count * Double.BYTES);
            while (bytes.hasRemaining()) {
                if (file.read(bytes, start * Double.BYTES + bytes.position()) < 0) {
                    throw new EOFException("its cached values were cut short");
                }
            }
            bytes.flip().asDoubleBuffer().get(chunk, 0, count);
            for (int column : coded) {
                double[] meanings = columns.get(column).orElseThrow();
                for (int i = Math.floorMod(column - start, columns.size()); i < count; i += columns.size()) {
                    chunk[i] = Double.isNaN(chunk[i]) ? Double.NaN : meanings[(int) chunk[i]];
                }
            }
            write(start, count);
        }
    }

    @Override
    public void close() throws IOException {
        try (file) {
            flush();
            awaitWrite();
        }
    }
}
