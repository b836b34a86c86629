package org.mg.dsl.util;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/** The limit that {@code ulimit -v} or {@code -d} sets. Memory counts against it once reserved, even if never used. */
public final class AddressSpace {
    private static final Pattern SOFT_LIMIT = Pattern.compile("Max (?:address space|data size) +(\\d{1,18}) ");

    private AddressSpace() {}

    /** In bytes. */
    public static OptionalLong limit() {
        try {
            return SOFT_LIMIT
                    .matcher(Files.readString(Path.of("/proc/self/limits")))
                    .results()
                    .mapToLong(limit -> Long.parseLong(limit.group(1)))
                    .min();
        } catch (IOException _) {
            return OptionalLong.empty();
        }
    }
}
