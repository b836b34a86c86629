package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import org.mg.dsl.data.Header;
import org.mg.dsl.data.Table;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.SyntaxTree;

/** What the files of one program share while they are checked. */
final class Session {
    private static final int MAX_SPECIALISATIONS = 10_000;

    private record Reading(Path file, Header header) {}

    private final Checker.Files files;
    private final Map<String, List<UserFunction>> prelude;
    private final GradientPaths gradients = new GradientPaths();
    private final Map<Path, FileChecker> imported = new HashMap<>();
    private final SequencedMap<Path, String> importing = new LinkedHashMap<>();
    private final Map<Reading, Table> tables = new HashMap<>();
    private final Set<Path> inputs = new HashSet<>();
    private final SavedTables savedTables = new SavedTables();
    private final Map<Symbol, Dim> sizesInFiles = new HashMap<>();
    private final OperationBudget budget = new OperationBudget();
    private Path mainFolder = Path.of("");
    private int specialisations;

    Session(Checker.Files files, Map<String, List<UserFunction>> prelude) {
        this.files = files;
        this.prelude = prelude;
    }

    void startAt(SourceFile main) {
        mainFolder = main.directory();
        main.path().ifPresent(path -> importing.put(SourceFile.realPath(path), main.name()));
    }

    List<UserFunction> prelude(String name) {
        return prelude.getOrDefault(name, List.of());
    }

    GradientPaths gradients() {
        return gradients;
    }

    /** What the named dimensions of typed loads are in the files as they are now. */
    Map<Symbol, Dim> sizesInFiles() {
        return sizesInFiles;
    }

    SavedTables savedTables() {
        return savedTables;
    }

    Set<Path> inputs() {
        return Set.copyOf(inputs);
    }

    Steps newSteps() {
        return new Steps(budget);
    }

    void countSpecialisation(Span call) {
        if (++specialisations > MAX_SPECIALISATIONS) {
            throw new LimitException(call, "generic defs are specialised more than 10,000 times")
                    .hint("each distinct number makes a specialisation; type such a parameter as tensor[]");
        }
    }

    /** A path as it was written. Backslashes separate folders on every system. */
    static Path parse(Expr.Text path, Problem problem) {
        try {
            return Path.of(path.value().replace('\\', '/'));
        } catch (InvalidPathException e) {
            throw new Rejection(
                    problem, path.span(), "'" + path.value() + "' is not a path on this system: " + e.getReason());
        }
    }

    /** The file that a path in the source names, noted as one that the result depends on. */
    Path input(Expr.Text path, Problem problem) {
        Path file = follow(Path.of(""), path.span().file().directory(), parse(path, problem));
        inputs.add(file.toAbsolutePath());
        files.willRead(file.toAbsolutePath());
        return file;
    }

    /**
     * Resolves a path against a folder that lies in {@code root}. Leading dots are worked off, or a chain of imports
     * would outgrow the system's longest path; but after a link, {@code ..} leads elsewhere than it seems to.
     */
    private static Path follow(Path root, Path folder, Path path) {
        if (path.getNameCount() > 1) {
            Path rest = path.subpath(1, path.getNameCount());
            if (path.startsWith(".")) {
                return follow(root, folder, rest);
            }
            if (path.startsWith("..")
                    && !folder.toString().matches("(?s)(.*/)?\\.{0,2}")
                    && Files.isDirectory(root.resolve(folder), LinkOption.NOFOLLOW_LINKS)) {
                return follow(root, folder.resolveSibling(""), rest);
            }
        }
        return folder.resolve(path);
    }

    Table table(Path file, Header header) throws UnreadableFileException {
        Reading reading = new Reading(file, header);
        Table table = tables.get(reading);
        if (table == null) {
            table = files.table(file, header);
            tables.put(reading, table);
        }
        return table;
    }

    FileChecker imported(Expr.Text path, Path importerFromMain) {
        Path file = input(path, Problem.IMPORT);
        Path identity = SourceFile.realPath(file);
        if (importing.containsKey(identity)) {
            String cycle = importing.entrySet().stream()
                    .dropWhile(entry -> !entry.getKey().equals(identity))
                    .map(Map.Entry::getValue)
                    .collect(joining(" imports "));
            throw new Rejection(
                    Problem.IMPORT, path.span(), "import cycle: " + cycle + " imports " + importing.get(identity));
        }
        FileChecker checker = imported.get(identity);
        if (checker == null) {
            Path folder = follow(mainFolder, importerFromMain, parse(path, Problem.IMPORT))
                    .resolveSibling("");
            checker =
                    new FileChecker(this, read(file, path), FileChecker.Role.IMPORTED, folder, Reporter.withoutFacts());
            importing.put(identity, file.toString());
            try {
                checker.check();
            } catch (LimitException limit) {
                throw limit.movedTo(path.span());
            }
            importing.remove(identity);
            imported.put(identity, checker);
        }
        return checker;
    }

    private SyntaxTree read(Path file, Expr.Text path) {
        try {
            return files.parse(files.source(file));
        } catch (UnreadableFileException e) {
            throw new Rejection(Problem.IMPORT, path.span(), "cannot import '" + path.value() + "': " + e.reason());
        }
    }
}
