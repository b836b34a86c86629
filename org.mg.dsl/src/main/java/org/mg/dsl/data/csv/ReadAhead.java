package org.mg.dsl.data.csv;

import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.util.DeepStack;

/** Reads the next part of a text on another thread, so that unpacking and decoding overlap with parsing. */
final class ReadAhead extends Reader {
    private static final int PART = 1 << 18;

    /** @param failure comes after the text, so that a fault in an earlier row is still the one that is reported */
    private record Part(CharBuffer text, boolean isLast, Optional<IOException> failure) {}

    private final Reader source;
    private @Nullable Part current;
    private @Nullable CompletableFuture<Part> next;

    ReadAhead(Reader source) {
        this.source = source;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        while (current == null || !(current.text.hasRemaining() || current.isLast)) {
            char[] spare = current == null ? null : current.text.array();
            current = next == null ? fill(new char[PART]) : DeepStack.await(next);
            next = current.isLast
                    ? null
                    : CompletableFuture.supplyAsync(() -> fill(spare == null ? new char[PART] : spare));
        }
        if (!current.text.hasRemaining()) {
            if (current.failure.isPresent()) {
                throw current.failure.get();
            }
            return -1;
        }
        int count = Math.min(length, current.text.remaining());
        current.text.get(into, offset, count);
        return count;
    }

    private Part fill(char[] array) {
        CharBuffer text = CharBuffer.wrap(array);
        try {
            boolean isLast = false;
            while (text.hasRemaining() && !isLast) {
                isLast = source.read(text) < 0;
            }
            return new Part(text.flip(), isLast, Optional.empty());
        } catch (IOException e) {
            return new Part(text.flip(), true, Optional.of(e));
        }
    }

    @Override
    public void close() throws IOException {
        try (source) {
            if (next != null) {
                DeepStack.await(next);
            }
        }
    }
}
