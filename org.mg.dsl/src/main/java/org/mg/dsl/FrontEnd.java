package org.mg.dsl;

import com.google.common.base.Suppliers;
import com.google.inject.Inject;
import com.google.inject.Singleton;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.check.Checker;
import org.mg.dsl.check.IncrementalChecker;
import org.mg.dsl.check.Purpose;
import org.mg.dsl.check.body.Tracer;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.builtins.Topic;
import org.mg.dsl.data.TableCache;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.parser.LineParser;
import org.mg.dsl.parser.PieceParser;
import org.mg.dsl.parser.Reparser;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.CacheFolder;
import org.mg.dsl.util.DeepStack;

/** Text in, checked program out. Safe for several threads. */
@Singleton
public final class FrontEnd {
    /** Where the text of imported files comes from. An editor has unsaved text. */
    public interface Sources {
        SourceFile read(Path path) throws UnreadableFileException;

        /** Comes before each look at an import or a data file. */
        default void willRead(Path path) {}

        /** May add statements that the text does not show, as for a notebook's cell. */
        default SyntaxTree completed(SyntaxTree tree) {
            return tree;
        }
    }

    private static final int PIECE_LENGTH = 1 << 15;
    private static final int SECTION_LENGTH = 128;

    private static final Supplier<FrontEnd> SHARED = Suppliers.memoize(
            () -> new ParserSetup().createInjectorAndDoEMFRegistration().getInstance(FrontEnd.class));

    private final LineParser parser;
    private final TableCache tables = new TableCache(Optional.of(CacheFolder.ofUser(System.getenv())));
    private final Supplier<Checker> checker =
            Suppliers.memoize(() -> new Checker(files(SourceFile::read, _ -> {}, Map.of(), tables)));

    @Inject
    FrontEnd(LineParser parser) {
        this.parser = parser;
    }

    /** The one that this process shares. Setting Xtext up takes a while. */
    public static FrontEnd get() {
        return SHARED.get();
    }

    /** Sets Xtext up and warms the parser on another thread, for a caller who has other things to do first. */
    @SuppressWarnings("ReturnValueIgnored") // The supplier keeps it.
    public static void startInBackground() {
        DeepStack.newThread(() -> get().checker.get()).start();
    }

    public SyntaxTree parse(SourceFile file) {
        // Such a file is never read, but an editor or a Java program may pass the text.
        if (file.text().length() > SourceFile.MAX_BYTES) {
            String message = "the source is larger than the limit of " + (SourceFile.MAX_BYTES >> 20) + " MiB";
            return new SyntaxTree(
                    file, List.of(), List.of(new Diagnostic(Problem.LIMIT, new Span(file, 0, 0), message)), false);
        }
        return new PieceParser(piece -> parser.parse(piece).tree(), PIECE_LENGTH).parse(file);
    }

    /** For a file that is being edited. */
    public Reparser reparser() {
        return new Reparser(this::parse, SECTION_LENGTH);
    }

    public IncrementalChecker incrementalChecker(SourceFile file, Sources sources) {
        return checker.get().incremental(file, files(sources, sources::willRead, Map.of(), tables));
    }

    public CheckedProgram check(SourceFile file) {
        return check(parse(file));
    }

    public CheckedProgram check(SyntaxTree tree) {
        return check(tree, SourceFile::read);
    }

    public CheckedProgram check(SyntaxTree tree, Sources sources) {
        return checker.get().check(tree, files(sources, _ -> {}, Map.of(), tables), Purpose.TOOLS);
    }

    /** The same program without its facts. */
    public CheckedProgram checkWithTests(SyntaxTree tree) {
        return checker.get().check(tree, files(SourceFile::read, _ -> {}, Map.of(), tables), Purpose.TESTING);
    }

    /** Without its tests too. */
    public CheckedProgram checkForCompiling(SyntaxTree tree) {
        return checkForCompiling(tree, Map.of(), _ -> {}, tables);
    }

    public CheckedProgram checkForCompiling(SourceFile file, Sources sources) {
        return checker.get()
                .check(sources.completed(parse(file)), files(sources, _ -> {}, Map.of(), tables), Purpose.COMPILING);
    }

    /** The same with its string parameters set, telling {@code beforeReading} of each import and data file. */
    public CheckedProgram checkForCompiling(
            SyntaxTree tree, Map<String, String> settings, Consumer<Path> beforeReading, TableCache cache) {
        return checker.get().check(tree, files(SourceFile::read, beforeReading, settings, cache), Purpose.COMPILING);
    }

    /** With the probes that a debugger needs, which the tracer then knows. */
    public CheckedProgram checkForTracing(
            SyntaxTree tree, Map<String, String> settings, Purpose purpose, Tracer tracer) {
        return checker.get()
                .check(tree, files(SourceFile::read, _ -> {}, settings, tables), purpose, Optional.of(tracer));
    }

    public List<FunctionDoc> builtins() {
        return Stream.of(Topic.values())
                .flatMap(topic -> builtins(topic).stream())
                .toList();
    }

    public List<FunctionDoc> builtins(Topic topic) {
        return checker.get().builtins(topic);
    }

    private Inputs.Access files(
            Sources sources, Consumer<Path> beforeReading, Map<String, String> settings, TableCache cache) {
        return new Inputs.Access() {
            @Override
            public Optional<String> setting(String parameter) {
                return Optional.ofNullable(settings.get(parameter));
            }

            @Override
            public SourceFile read(Path path) throws UnreadableFileException {
                return sources.read(path);
            }

            @Override
            public SyntaxTree parse(SourceFile file) {
                return sources.completed(FrontEnd.this.parse(file));
            }

            @Override
            public StoredTable table(Path path, TableCache.Reading reading) throws UnreadableFileException {
                return cache.read(path, reading);
            }

            @Override
            public void willRead(Path path) {
                beforeReading.accept(path);
            }
        };
    }
}
