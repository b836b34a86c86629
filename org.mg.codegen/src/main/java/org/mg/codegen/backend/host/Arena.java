package org.mg.codegen.backend.host;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Lays small tensors out in one block of memory, reusing the room of those that have died. Sizes count elements. */
final class Arena {
    /** A cache line, or two. */
    private static final long ALIGNMENT = 16;

    private final NavigableMap<Long, Long> gaps = new TreeMap<>();
    private long size;

    long size() {
        return size;
    }

    long allocate(long elements) {
        long needed = rounded(elements);
        long start = gaps.entrySet().stream()
                .filter(gap -> gap.getValue() >= needed || gap.getKey() + gap.getValue() == size)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(size);
        Long length = gaps.remove(start);
        if (length != null && length > needed) {
            gaps.put(start + needed, length - needed);
        }
        size = Math.max(size, start + needed);
        return start;
    }

    void free(long offset, long elements) {
        long end = offset + rounded(elements);
        Long following = gaps.remove(end);
        Map.Entry<Long, Long> before = gaps.lowerEntry(offset);
        long start = before != null && before.getKey() + before.getValue() == offset ? before.getKey() : offset;
        gaps.put(start, end - start + (following == null ? 0 : following));
    }

    private static long rounded(long elements) {
        return Math.max(1, Math.ceilDiv(elements, ALIGNMENT)) * ALIGNMENT;
    }
}
