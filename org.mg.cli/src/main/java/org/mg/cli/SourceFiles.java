package org.mg.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** The files that a command's arguments name. One that cannot be used is reported, and the others are still visited. */
final class SourceFiles {
    private final Console console;
    private int status = Exit.OK;

    SourceFiles(Console console) {
        this.console = console;
    }

    /** Gives the worst of the statuses. */
    int visit(List<Path> paths, ToIntFunction<SourceFile> action) {
        for (Path file : paths.stream().flatMap(path -> filesIn(path).stream()).toList()) {
            try {
                int outcome = action.applyAsInt(SourceFile.read(file));
                status = Math.max(status, outcome);
            } catch (UnreadableFileException e) {
                fail("read", file, e.reason());
            }
        }
        return status;
    }

    /** Writes a file that has been visited, and tells whether that worked. */
    boolean save(SourceFile visited, SourceFile edited) {
        Path path = edited.path().orElseThrow();
        try {
            TextFiles.replace(path, visited.text(), edited.text());
            return true;
        } catch (IOException e) {
            fail("write", path, UnreadableFileException.describe(e));
            return false;
        }
    }

    private List<Path> filesIn(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> tree = Files.walk(path)) {
            List<Path> files = tree.filter(file -> file.toString().endsWith(".mg") && !Files.isDirectory(file))
                    .sorted()
                    .toList();
            if (files.isEmpty()) {
                fail("read", path, "it holds no .mg file");
            }
            return files;
        } catch (IOException e) {
            fail("read", path, UnreadableFileException.describe(e));
        } catch (UncheckedIOException e) {
            fail("read", path, UnreadableFileException.describe(requireNonNull(e.getCause())));
        }
        return List.of();
    }

    private void fail(String verb, Path path, String reason) {
        console.err().println("mgc: cannot " + verb + " " + path + ": " + reason);
        status = Exit.USAGE;
    }
}
