package org.mg.dsl.check.builtins;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.check.flow.SavedTables;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.SyntaxTree;

/** The other files that a program reads while it is checked: imports and data. */
public final class Inputs {
    /** How the checker gets at other files. */
    public interface Access {
        /** An imported file. */
        SourceFile read(Path path) throws UnreadableFileException;

        SyntaxTree parse(SourceFile file);

        StoredTable table(Path path, TableCache.Reading reading) throws UnreadableFileException;

        /** Comes before each look at an input of any kind. */
        void willRead(Path path);

        /** What a string parameter has been set to. */
        Optional<String> setting(String parameter);
    }

    /** Where the paths in one source file start, as seen from the main file's folder. */
    public record Folder(Inputs inputs, Path fromMain) {}

    private record Request(Path file, TableCache.Reading reading) {}

    private final Access files;
    private final Map<Request, StoredTable> tables = new HashMap<>();
    private final Set<Path> paths = new HashSet<>();
    private final SavedTables savedTables = new SavedTables();

    public Inputs(Access files) {
        this.files = files;
    }

    /** All that has been looked at so far. */
    public Set<Path> paths() {
        return Set.copyOf(paths);
    }

    public Optional<String> setting(String parameter) {
        return files.setting(parameter);
    }

    public SavedTables savedTables() {
        return savedTables;
    }

    /** A path as it was written. Backslashes separate folders on every system. */
    public static Path parse(Expr.Text path, Problem problem) {
        try {
            return Path.of(path.value().replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw new Rejection(
                    problem, path.span(), "'" + path.value() + "' is not a path on this system: " + e.getReason());
        }
    }

    /** As a program writes it, and as every platform reads it. */
    public static String spelled(Path path) {
        return path.toString().replace(File.separatorChar, '/');
    }

    /** The file that a path in the source names, noted as one that the result depends on. */
    public Path locate(Expr.Text path, Problem problem) {
        Path file = follow(Path.of(""), path.span().file().directory(), parse(path, problem));
        paths.add(file.toAbsolutePath());
        files.willRead(file.toAbsolutePath());
        return file;
    }

    /**
     * Resolves a path against a folder that lies in {@code root}. Leading dots are worked off, or a chain of imports
     * would outgrow the system's longest path; but after a link, {@code ..} leads elsewhere than it seems to.
     */
    public static Path follow(Path root, Path folder, Path path) {
        if (path.getNameCount() > 1) {
            Path rest = path.subpath(1, path.getNameCount());
            if (path.startsWith(".")) {
                return follow(root, folder, rest);
            }
            if (path.startsWith("..")
                    && !spelled(folder).matches("(?s)(.*/)?\\.{0,2}")
                    && Files.isDirectory(root.resolve(folder), LinkOption.NOFOLLOW_LINKS)) {
                return follow(root, folder.resolveSibling(""), rest);
            }
        }
        return folder.resolve(path);
    }

    StoredTable table(Path file, TableCache.Reading reading) throws UnreadableFileException {
        Request request = new Request(file, reading);
        StoredTable table = tables.get(request);
        if (table == null) {
            table = files.table(file, reading);
            tables.put(request, table);
        }
        return table;
    }

    public SyntaxTree source(Path file) throws UnreadableFileException {
        return parse(files.read(file));
    }

    public SyntaxTree parse(SourceFile file) {
        return files.parse(file);
    }
}
