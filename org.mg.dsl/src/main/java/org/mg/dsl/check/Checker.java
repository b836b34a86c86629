package org.mg.dsl.check;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.ImmutableMap;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.dsl.data.Header;
import org.mg.dsl.data.Table;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Resources;

/** Checks programs. One pass gives both the checked program and its diagnostics. Safe for several threads. */
public final class Checker {
    /** How the checker gets at other files. */
    public interface Files {
        SyntaxTree parse(SourceFile file);

        SourceFile source(Path path) throws UnreadableFileException;

        Table table(Path path, Header header) throws UnreadableFileException;

        /** Comes before each look at an input of any kind. */
        void willRead(Path path);
    }

    public static final Map<String, Double> PREDEFINED =
            ImmutableMap.of("nan", Double.NaN, "inf", Double.POSITIVE_INFINITY, "pi", Math.PI);

    private final Map<String, List<UserFunction>> prelude;

    public Checker(Files files) {
        Reporter reporter = Reporter.withoutFacts();
        FileChecker file = new FileChecker(
                new Session(files, Map.of()),
                files.parse(preludeSource()),
                FileChecker.Role.PRELUDE,
                Path.of(""),
                reporter);
        file.check();
        checkState(reporter.diagnostics().isEmpty(), "the prelude has errors: %s", reporter.diagnostics());
        this.prelude = file.ownDefs();
    }

    public static SourceFile preludeSource() {
        return SourceFile.unsaved("prelude.mg", Path.of(""), Resources.text(Checker.class, "prelude.mg"));
    }

    /** Facts are only for tools: a compiler would carry millions of them for nothing. */
    public CheckedProgram check(SyntaxTree tree, Files files, boolean keepsFacts) {
        return DeepStack.call(() -> {
            List<Fact> facts = new ArrayList<>();
            Reporter reporter = keepsFacts ? new Reporter(facts::add) : Reporter.withoutFacts();
            Session session = new Session(files, prelude);
            session.startAt(tree.file());
            FileChecker file = new FileChecker(session, tree, FileChecker.Role.MAIN, Path.of(""), reporter);
            Definition main = file.checkMain();
            session.savedTables().check(main, reporter);
            List<Definition> exports = defs(file.ownDefs())
                    .filter(def -> !def.syntax().isGeneric())
                    .map(def -> def.asWritten().definition())
                    .toList();
            List<Diagnostic> diagnostics = reporter.diagnostics().stream()
                    .sorted(Comparator.comparingInt(
                            diagnostic -> diagnostic.span().start()))
                    .toList();
            return new CheckedProgram(
                    tree.file(), main, exports, diagnostics, Collections.unmodifiableList(facts), session.inputs());
        });
    }

    /** Every function that a program can call without defining it. */
    public List<FunctionDoc> builtins() {
        return Stream.concat(
                        Builtins.all().stream().map(Builtin::doc), defs(prelude).map(Def::doc))
                .toList();
    }

    /** Whether {@code left @ right} has no error. */
    public static boolean canMultiply(Shape left, Shape right) {
        return Products.fit(left, right);
    }

    private static Stream<Def> defs(Map<String, List<UserFunction>> functions) {
        return functions.values().stream()
                .flatMap(List::stream)
                .filter(Def.class::isInstance)
                .map(Def.class::cast);
    }
}
