package org.mg.codegen.toolchain;

import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;

/**
 * The 64-bit FNV-1a hash, which shows that a cache entry is damaged or an input has changed. It is not cryptographic:
 * {@code rerun.h} has to compute it too, and this one takes three lines of C.
 */
final class Checksum {
    private static final long EMPTY = 0xcbf29ce484222325L;

    private Checksum() {}

    static long of(byte[] bytes, int length) {
        return add(EMPTY, bytes, length);
    }

    static long of(ByteSource source) throws IOException {
        try (InputStream stream = source.openStream()) {
            long sum = EMPTY;
            byte[] buffer = new byte[1 << 16];
            for (int length = stream.read(buffer); length >= 0; length = stream.read(buffer)) {
                sum = add(sum, buffer, length);
            }
            return sum;
        }
    }

    private static long add(long sum, byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            sum = (sum ^ Byte.toUnsignedInt(bytes[i])) * 0x100000001b3L;
        }
        return sum;
    }
}
