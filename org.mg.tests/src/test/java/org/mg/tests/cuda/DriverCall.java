package org.mg.tests.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SocketChannel;
import java.util.Arrays;

/** A call as libcuda.c sends it. The name has no {@code _v2}. */
record DriverCall(String name, MemorySegment arguments, MemorySegment bytes) {
    private static final int NAME_BYTES = 32;
    private static final int ARGUMENTS = 8;

    record Reply(int result, long value, MemorySegment bytes) {
        static final Reply SUCCESS = of(0);

        static Reply of(long value) {
            return new Reply(0, value, MemorySegment.ofArray(new byte[0]));
        }

        static Reply failure(int result) {
            return new Reply(result, 0, SUCCESS.bytes);
        }

        void write(SocketChannel channel) throws IOException {
            ByteBuffer buffer = ByteBuffer.allocate(Math.toIntExact(3 * Long.BYTES + bytes.byteSize()));
            buffer.order(ByteOrder.nativeOrder()).putLong(result).putLong(value).putLong(bytes.byteSize());
            MemorySegment.ofBuffer(buffer).copyFrom(bytes);
            for (buffer.rewind(); buffer.hasRemaining(); ) {
                channel.write(buffer);
            }
        }
    }

    /** Throws {@link EOFException} once the process has ended. */
    static DriverCall read(SocketChannel channel) throws IOException {
        MemorySegment header = read(channel, NAME_BYTES + (ARGUMENTS + 1L) * Long.BYTES);
        MemorySegment numbers = header.asSlice(NAME_BYTES);
        return new DriverCall(
                header.getString(0), numbers, read(channel, numbers.getAtIndex(JAVA_LONG_UNALIGNED, ARGUMENTS)));
    }

    private static MemorySegment read(SocketChannel channel, long size) throws IOException {
        ByteBuffer buffer = ByteBuffer.allocate(Math.toIntExact(size));
        while (buffer.hasRemaining()) {
            if (channel.read(buffer) < 0) {
                throw new EOFException();
            }
        }
        return MemorySegment.ofArray(buffer.array());
    }

    long argument(int index) {
        return arguments.getAtIndex(JAVA_LONG_UNALIGNED, index);
    }

    String text() {
        return UTF_8.decode(bytes.asByteBuffer()).toString();
    }

    /** As much of the text as the caller has room for, which its second argument tells. */
    Reply answer(int result, String text) {
        byte[] all = text.getBytes(UTF_8);
        return new Reply(result, 0, MemorySegment.ofArray(Arrays.copyOf(all, (int) Math.min(all.length, argument(1)))));
    }
}
