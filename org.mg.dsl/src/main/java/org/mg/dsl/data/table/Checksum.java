package org.mg.dsl.data.table;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Two CRCs and the length. The processor computes them about as fast as it can read. */
public final class Checksum {
    private final CRC32 one = new CRC32();
    private final CRC32C other = new CRC32C();
    private long length;

    public static String of(Path file) throws IOException {
        Checksum sum = new Checksum();
        ByteBuffer chunk = ByteBuffer.allocateDirect(1 << 18);
        try (FileChannel channel = FileChannel.open(file)) {
            while (channel.read(chunk.clear()) >= 0) {
                sum.add(chunk.flip());
            }
        }
        return sum.text();
    }

    /** It leaves the buffer's position as it is. */
    void add(ByteBuffer bytes) {
        one.update(bytes.duplicate());
        other.update(bytes.duplicate());
        length += bytes.remaining();
    }

    void clear() {
        one.reset();
        other.reset();
        length = 0;
    }

    public String text() {
        return one.getValue() + " " + other.getValue() + " " + length;
    }
}
