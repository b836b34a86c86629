package org.mg.dsl.data.csv;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** A text file, perhaps packed with gzip, that can be read several times. */
record TextSource(Path path, Charset charset) {
    private static final int BUFFER = 1 << 16;

    /** Longer than any real row, and short enough to hold. */
    static final int MAX_LINE = 1 << 26;

    /** Its failures, other than those of decoding, have a message for the user. */
    BufferedReader open() throws IOException, UnreadableFileException {
        long size = TextFiles.sizeOf(path);
        InputStream file = new BufferedInputStream(Files.newInputStream(path), BUFFER);
        try {
            file.mark(2);
            boolean isPacked = (file.read() | file.read() << Byte.SIZE) == GZIPInputStream.GZIP_MAGIC;
            file.reset();
            return new BufferedReader(
                    new Guard(TextFiles.reader(isPacked ? new Unpacking(file, size) : file, charset)), BUFFER);
        } catch (IOException | UnreadableFileException e) {
            file.close();
            throw e;
        }
    }

    /** Refuses early a file that, at its rate so far, will unpack to more than memory holds. */
    private static final class Unpacking extends GZIPInputStream {
        private static final long FAIR_SAMPLE = 1 << 22;

        private final long packedBytes;
        private long unpacked;

        Unpacking(InputStream packed, long packedBytes) throws IOException {
            super(packed, BUFFER);
            this.packedBytes = packedBytes;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count;
            try {
                count = super.read(into, offset, length);
            } catch (ZipException | EOFException e) {
                throw new IOException(
                        e instanceof EOFException ? "it is cut short" : "it is damaged, and cannot be unpacked", e);
            }
            unpacked += count;
            double rate = inf.getBytesWritten() > FAIR_SAMPLE
                    ? (double) inf.getBytesWritten() / (double) inf.getBytesRead()
                    : 0;
            if (Math.max((double) unpacked, rate * (double) packedBytes) > (double) ValueFile.MAX_BYTES) {
                throw ValueFile.tooLarge();
            }
            return count;
        }
    }

    /** Refuses a line that never ends, before it fills the heap. */
    private static final class Guard extends FilterReader {
        private long sinceBreak;

        Guard(Reader text) {
            super(text);
        }

        @Override
        public int read(char[] into, int offset, int length) throws IOException {
            int count = super.read(into, offset, length);
            int end = offset + count;
            while (end > offset && into[end - 1] != '\n' && into[end - 1] != '\r') {
                end--;
            }
            sinceBreak = end > offset ? offset + count - end : sinceBreak + count;
            if (sinceBreak > MAX_LINE) {
                throw new IOException("a line is longer than " + (MAX_LINE >> 20) + " MiB");
            }
            return count;
        }
    }
}
