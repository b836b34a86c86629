package org.mg.dsl.query;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** The files around the one that is being edited: those in some folders, and those that are open. */
public record Project(List<Path> folders, List<SourceFile> open) implements FrontEnd.Sources {
    /** A folder may be a home directory, or worse. */
    private static final int MAX_ENTRIES = 100_000;

    /** The file as the user sees it, saved or not. */
    @Override
    public SourceFile read(Path path) throws UnreadableFileException {
        SourceFile wanted = SourceFile.of(path, "");
        Optional<SourceFile> unsaved =
                open.stream().filter(wanted::isSameFileAs).findFirst();
        return unsaved.isPresent() ? unsaved.get() : SourceFile.read(path);
    }

    /** With the folder of a file that lies outside the others. */
    public Project around(SourceFile file) {
        Path folder = file.directory().toAbsolutePath().normalize();
        return file.path().isEmpty() || folders.stream().anyMatch(folder::startsWith)
                ? this
                : new Project(Each.concat(folders, List.of(folder)), open);
    }

    /** With these versions in place of the files' own. */
    public Project with(List<SourceFile> edited) {
        return new Project(folders, Each.concat(edited, open));
    }

    /** Each {@code .mg} file once, apart from those that are hidden or cannot be read. */
    public List<SourceFile> files() {
        Map<Object, SourceFile> files = new LinkedHashMap<>();
        open.forEach(file -> files.putIfAbsent(file.identity(), file));
        for (Path folder : folders) {
            Streams.stream(Traverser.forTree(Project::entries).breadthFirst(folder.resolve(".")))
                    .limit(MAX_ENTRIES)
                    .filter(path -> path.toString().endsWith(".mg"))
                    .flatMap(path -> readable(path.normalize()).stream())
                    .forEach(file -> files.putIfAbsent(file.identity(), file));
        }
        return List.copyOf(files.values());
    }

    /** Of the files that pass the test, those that import this one, directly or not. */
    List<Analysis> importers(SourceFile imported, Predicate<SourceFile> mayMatter) {
        return around(imported).files().stream()
                .filter(file -> file.text().contains("import") && !file.isSameFileAs(imported) && mayMatter.test(file))
                .map(file -> Analysis.of(file, this))
                .filter(importer ->
                        importer.inputs().stream().anyMatch(path -> imported.isSameFileAs(SourceFile.of(path, ""))))
                .toList();
    }

    /** The files that its own imports name, and that can be read. */
    List<SourceFile> importedBy(Analysis importer) {
        List<SourceFile> files = new ArrayList<>();
        for (Stmt statement : importer.tree().statements()) {
            if (statement instanceof Stmt.Import use) {
                try {
                    files.add(read(importer.file()
                            .directory()
                            .resolve(use.path().value().replace('\\', '/'))));
                } catch (UnreadableFileException | InvalidPathException _) {
                    // It is a module of the library, or else the checker has reported it.
                    StandardLibrary.module(use.path().value()).ifPresent(files::add);
                }
            }
        }
        return files;
    }

    /** What a folder holds that is not hidden, in order. A link to a folder holds nothing, since links may form a cycle. */
    public static List<Path> entries(Path folder) {
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return List.of();
        }
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(entry -> !entry.getFileName().toString().matches("\\..*|node_modules"))
                    .sorted()
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    public static Optional<SourceFile> readable(Path path) {
        try {
            return Optional.of(SourceFile.read(path));
        } catch (UnreadableFileException _) {
            return Optional.empty();
        }
    }
}
