package org.mg.cli;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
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
        List<Path> files = new ArrayList<>();
        if (collect(path, files) && files.isEmpty()) {
            fail("read", path, "it holds no .mg file");
        }
        return files.stream().sorted().toList();
    }

    /**
     * Tells whether the folder could be read. Passes over hidden folders, which belong to other tools, and links to
     * folders, which may form a cycle.
     */
    private boolean collect(Path folder, List<Path> files) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    if (!entry.getFileName().toString().startsWith(".")) {
                        collect(entry, files);
                    }
                } else if (entry.toString().endsWith(".mg") && !Files.isDirectory(entry)) {
                    files.add(entry);
                }
            }
            return true;
        } catch (IOException e) {
            fail("read", folder, UnreadableFileException.describe(e));
        } catch (DirectoryIteratorException e) {
            fail("read", folder, UnreadableFileException.describe(requireNonNull(e.getCause())));
        }
        return false;
    }

    private void fail(String verb, Path path, String reason) {
        console.err().println("mgc: cannot " + verb + " " + path + ": " + reason);
        status = Exit.USAGE;
    }
}
