package org.mg.dsl.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Reads the files that ship beside our classes. */
public final class Resources {
    private Resources() {}

    public static byte[] bytes(Class<?> neighbour, String name) {
        try (InputStream stream = requireNonNull(neighbour.getResourceAsStream(name), name)) {
            return stream.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String text(Class<?> neighbour, String name) {
        return new String(bytes(neighbour, name), UTF_8);
    }
}
