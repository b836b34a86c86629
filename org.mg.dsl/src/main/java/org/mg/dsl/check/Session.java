package org.mg.dsl.check;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.body.Tracer;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.flow.GradientPaths;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Tally;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/** Checks one program: its main file, and the files that that imports. Not for several threads. */
final class Session {
    private final Inputs inputs;
    private final Prelude prelude;
    private final Path mainFolder;
    private final Optional<Tracer> tracer;
    private final Tally tally = new Tally();
    private final GradientPaths gradients = new GradientPaths();
    private final Map<Object, SectionChecker.Imported> imported = new HashMap<>();
    private final SequencedMap<Object, String> importing = new LinkedHashMap<>();

    Session(SourceFile main, Inputs.Access files, Prelude prelude) {
        this(main, files, prelude, Optional.empty());
    }

    Session(SourceFile main, Inputs.Access files, Prelude prelude, Optional<Tracer> tracer) {
        this.tracer = tracer;
        this.inputs = new Inputs(files);
        this.prelude = prelude;
        this.mainFolder = main.directory();
        main.path().ifPresent(path -> importing.put(SourceFile.realPath(path), main.name()));
    }

    Set<Path> inputs() {
        return inputs.paths();
    }

    FileContext context(Path folderFromMain, FileContext.Probe probe) {
        return new FileContext(new Inputs.Folder(inputs, folderFromMain), prelude, tally, gradients, probe, tracer);
    }

    /** Checks a section of the main file. */
    CheckedSection check(Section section, Above above, Purpose purpose, FileContext.Probe probe) {
        return new SectionChecker(context(Path.of(""), probe), this::load, section, above, purpose).check();
    }

    /** The errors and warnings of the main file, other than those of syntax. */
    List<Diagnostic> diagnostics(TopLevel top, SourceFile main, boolean isIntact) {
        return top.diagnostics(context(Path.of(""), FileContext.Probe.NONE), new Span(main, 0, 0), isIntact);
    }

    static Map<String, Expr.Name> defsIn(Stream<Stmt> statements) {
        Map<String, Expr.Name> defs = new HashMap<>();
        Each.only(Stmt.Def.class, statements)
                .forEach(def -> defs.putIfAbsent(def.name().text(), def.name()));
        return defs;
    }

    private SectionChecker.Imported load(Expr.Text path, Path importerFromMain) {
        Path file = inputs.locate(path, Problem.IMPORT);
        // A file of that very name wins, so that a new module changes no program.
        Optional<SourceFile> module = StandardLibrary.module(path.value()).filter(_ -> !Files.isRegularFile(file));
        Object identity = module.map(SourceFile::identity).orElseGet(() -> SourceFile.realPath(file));
        if (importing.containsKey(identity)) {
            String cycle = importing.entrySet().stream()
                    .dropWhile(entry -> !entry.getKey().equals(identity))
                    .map(Map.Entry::getValue)
                    .collect(joining(" imports "));
            throw new Rejection(
                    Problem.IMPORT, path.span(), "import cycle: " + cycle + " imports " + importing.get(identity));
        }
        SectionChecker.Imported known = imported.get(identity);
        if (known == null) {
            Path folder = Inputs.follow(mainFolder, importerFromMain, Inputs.parse(path, Problem.IMPORT))
                    .resolveSibling("");
            SyntaxTree tree = module.map(inputs::parse).orElseGet(() -> read(file, path));
            importing.put(identity, file.toString());
            Above nothing = new Above(defsIn(tree.statements().stream()));
            FileContext context = context(folder, FileContext.Probe.NONE);
            CheckedSection checked = new SectionChecker(
                            module.isPresent() ? context.untraced() : context,
                            this::load,
                            Section.whole(tree),
                            nothing,
                            Purpose.IMPORTING)
                    .check();
            importing.remove(identity);
            if (!checked.isComplete()) {
                throw new LimitException(checked.diagnostics().getLast()).movedTo(path.span());
            }
            known = new SectionChecker.Imported(
                    tree.file().name(),
                    exported(checked, tree.file()),
                    offered(checked, tree),
                    Each.concat(tree.errors(), checked.diagnostics()));
            imported.put(identity, known);
        }
        return known;
    }

    static Map<String, List<UserFunction>> exported(CheckedSection checked, SourceFile file) {
        return StandardLibrary.holds(file)
                ? Maps.filterKeys(checked.ownDefs(), name -> !StandardLibrary.isPrivate(name))
                : checked.ownDefs();
    }

    /** An imported file's own types, and its top-level numbers. */
    private static Vocabulary offered(CheckedSection checked, SyntaxTree tree) {
        Above all = new Above(Map.of());
        all.addFunctions(checked);
        Map<String, List<Binding>> numbers = new LinkedHashMap<>();
        checked.exports().forEach((name, binding) -> {
            if (binding.value() instanceof Value.Num && binding.role() != Fact.Role.DIMENSION) {
                numbers.put(name, List.of(binding));
            }
        });
        return new Vocabulary(
                Maps.filterValues(
                        all.vocabulary.types(),
                        types -> types.getFirst().span().file().equals(tree.file())),
                numbers);
    }

    private SyntaxTree read(Path file, Expr.Text path) {
        try {
            return inputs.source(file);
        } catch (UnreadableFileException e) {
            Rejection error =
                    new Rejection(Problem.IMPORT, path.span(), "cannot import '" + path.value() + "': " + e.reason());
            throw path.value().startsWith("std")
                    ? error.hint("the built-in modules are " + String.join(", ", StandardLibrary.MODULES))
                    : error;
        }
    }
}
