package org.mg.dsl.ui.help;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.List;
import org.mg.dsl.ui.MgPlugin;

/** The files that the build has put in the plug-in. Paths are from its root. */
final class BundledFiles {
    private BundledFiles() {}

    static List<String> in(String folder, String pattern) {
        return Collections.list(MgPlugin.get().getBundle().findEntries(folder, pattern, true)).stream()
                .map(entry -> entry.getPath().substring(1))
                .filter(path -> !path.endsWith("/"))
                .sorted()
                .toList();
    }

    static boolean has(String path) {
        return MgPlugin.get().getBundle().getEntry(path) != null;
    }

    static String text(String path) {
        try (InputStream file = MgPlugin.get().getBundle().getEntry(path).openStream()) {
            return new String(file.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
