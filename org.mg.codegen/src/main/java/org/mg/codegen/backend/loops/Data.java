package org.mg.codegen.backend.loops;

import com.google.common.primitives.ImmutableLongArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Read-only memory. */
public sealed interface Data {
    /** UTF-8 with a zero at the end. */
    record Text(String text) implements Data {}

    record Words(ImmutableLongArray words) implements Data {
        public byte[] bytes() {
            ByteBuffer bytes = ByteBuffer.allocate(words.length() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            words.forEach(bytes::putLong);
            return bytes.array();
        }
    }

    record Addresses(List<String> routines) implements Data {}
}
