package org.mg.codegen.backend.loops;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.LongStream;
import org.mg.dsl.shape.ElementType;

/** Read-only memory. */
public sealed interface Data {
    /** UTF-8 with a zero at the end. */
    record Text(String text) implements Data {}

    record Words(ImmutableLongArray words) implements Data {
        /** Elements in a row, with zeros to fill the last word. */
        public static Words of(ImmutableDoubleArray values, ElementType element) {
            ByteBuffer bytes = ByteBuffer.allocate(
                            Math.ceilDiv(values.length() * element.bytes(), Long.BYTES) * Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN);
            values.forEach(element == ElementType.F32 ? value -> bytes.putFloat((float) value) : bytes::putDouble);
            bytes.rewind();
            return new Words(ImmutableLongArray.copyOf(
                    LongStream.generate(bytes::getLong).limit(bytes.capacity() / Long.BYTES)));
        }

        public byte[] bytes() {
            ByteBuffer bytes = ByteBuffer.allocate(words.length() * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            words.forEach(bytes::putLong);
            return bytes.array();
        }
    }

    record Addresses(List<String> routines) implements Data {}
}
