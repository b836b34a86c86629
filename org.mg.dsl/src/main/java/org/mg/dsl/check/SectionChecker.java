package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.mg.dsl.check.body.Context;
import org.mg.dsl.check.body.Enclosing;
import org.mg.dsl.check.body.FileContext;
import org.mg.dsl.check.body.Params;
import org.mg.dsl.check.body.Statements;
import org.mg.dsl.check.body.Types;
import org.mg.dsl.check.defs.DeclaredDef;
import org.mg.dsl.check.defs.Definitions;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.check.scope.Functions;
import org.mg.dsl.check.scope.Namespace;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;
import org.mg.dsl.check.scope.Vocabulary;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Step;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Checks the statements of one section from top to bottom, given what stands above them. */
final class SectionChecker {
    private static final String WARNING_IS_HERE = "the warning is here";

    /** Checks a file that is imported from a folder, unless that has been done. */
    interface Importer {
        Imported load(Expr.Text path, Path importerFromMain);
    }

    record Imported(
            String name, Map<String, List<UserFunction>> defs, Vocabulary vocabulary, List<Diagnostic> diagnostics) {}

    private final FileContext file;
    private final Importer importer;
    private final Section section;
    private final Above above;
    private final Reporter reporter;
    private final Output ofStatements;
    private final Scope scope = Scope.topLevel();
    private final Namespace<List<UserFunction>> visible = new Namespace<>();
    private final List<CheckedSection.Defined> definitions = new ArrayList<>();
    private final Map<String, List<UserFunction>> ownDefs = new LinkedHashMap<>();
    private final Purpose purpose;
    private final List<CheckedSection.Addition> additions = new ArrayList<>();
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<CheckedProgram.Test> tests = new ArrayList<>();
    private Vocabulary vocabulary;
    private boolean lacksAnImport;

    SectionChecker(FileContext file, Importer importer, Section section, Above above, Purpose purpose) {
        this.purpose = purpose;
        this.vocabulary = above.vocabulary;
        this.file = file;
        this.importer = importer;
        this.section = section;
        this.above = above;
        this.reporter = new Reporter(purpose == Purpose.TOOLS);
        this.ofStatements =
                new Output(new Steps(file.tally()), purpose == Purpose.IMPORTING ? new Reporter(false) : reporter);
        this.lacksAnImport = above.lacksAnImport;
    }

    CheckedSection check() {
        int firstSerial = file.tally().nextSerial();
        List<Binding> standIns =
                above.values.values().stream().map(this::standIn).toList();
        standIns.forEach(scope::inherit);
        scope.namesInBlocks().putAll(above.namesInBlocks);
        above.functions.forEach(visible::add);
        boolean isComplete = checkStatements();

        Set<Binding> inherited = Set.copyOf(standIns);
        SequencedMap<String, Binding> exports = new LinkedHashMap<>();
        scope.visible().stream()
                .filter(binding -> !inherited.contains(binding))
                .forEach(binding -> exports.put(binding.name().text(), binding));
        Map<Boolean, List<Binding>> unread = scope.declared().stream()
                .filter(Binding::isUnusedLet)
                .collect(Collectors.partitioningBy(
                        binding -> binding.equals(exports.get(binding.name().text()))));
        requireNonNull(unread.get(false))
                .forEach(binding -> ofStatements.reporter().report(binding.unusedWarning()));
        List<Step> steps = isComplete ? ofStatements.steps().finish() : List.of();
        List<Fact> facts = reporter.facts();
        return new CheckedSection(
                standIns.stream().filter(Binding::isUsed).toList(),
                exports,
                exports.values().stream().anyMatch(CheckedSection::isNumber),
                requireNonNull(unread.get(true)),
                scope.namesInBlocks(),
                definitions,
                ownDefs,
                additions,
                parameters,
                tests,
                lacksAnImport,
                steps,
                firstSerial,
                hasGradOrSave(steps),
                ofStatements.reporter().deferred(),
                reporter.diagnostics(),
                facts,
                reporter.specialisations(),
                Each.only(Fact.Declaration.class, facts.stream())
                        .filter(name -> !name.origin().equals(name.span()))
                        .map(Fact.Declaration::origin)
                        .toList(),
                isComplete);
    }

    /**
     * With variables of its own, so that the result says nothing about which variables the name has above. A param keeps its
     * own, since the defs that read it do.
     */
    private Binding standIn(Binding binding) {
        return binding.with(
                binding.role() == Fact.Role.PARAM
                        ? binding.value()
                        : binding.value().mapTensors(tensor -> file.tally().variable(tensor.shape(), tensor.source())));
    }

    private static boolean hasGradOrSave(List<Step> steps) {
        return Each.any(
                steps,
                step -> step instanceof Step.Grad
                        || step instanceof Step.Save
                        || Each.any(step.blocks(), SectionChecker::hasGradOrSave));
    }

    /** False if they reach a limit. */
    private boolean checkStatements() {
        int from = section.extent().start();
        try {
            for (Stmt statement : section.statements()) {
                file.probe().holds(scope, from, statement.span().end());
                check(statement);
                from = statement.span().end() + 1;
            }
            file.probe().holds(scope, from, section.extent().end());
            file.tracer().ifPresent(tracer -> tracer.atEnd(context()));
            return true;
        } catch (LimitException limit) {
            reporter.report(limit.diagnostic());
            return false;
        }
    }

    private Context context() {
        Namespace.Lookup<Expr.Name> inFile = name -> Optional.ofNullable(above.defsInFile.get(name));
        return new Context(
                file,
                new Functions(visible.snapshot(), inFile, vocabulary, lacksAnImport),
                scope,
                ofStatements,
                Enclosing.of(Enclosing.Kind.TOP_LEVEL));
    }

    /** For a type or a test, which see what a def sees. */
    private Context likeADef() {
        Output apart = new Output(new Steps(file.tally()), new Reporter(reporter.keepsFacts()));
        return new Context(file, context().functions(), scopesForDef().get(), apart, Enclosing.of(Enclosing.Kind.TEST));
    }

    private void check(Stmt statement) {
        switch (statement) {
            case Stmt.Def def ->
                define(
                        new DeclaredDef(
                                def, hasSyntaxError(def), file, context().functions(), scopesForDef(), reporter),
                        def);
            case Stmt.BrokenDef broken -> define(new UserFunction.Broken(broken.name()), broken);
            case Stmt.Precision _ -> {}
            case Stmt.Import use -> use(use);
            case Stmt.TypeDef named -> define(named);
            case Stmt.Test test -> test(test);
            case Stmt.Param param when purpose == Purpose.IMPORTING -> new Params(context()).declareFixed(param);
            case Stmt.Param param -> new Params(context()).declare(param).ifPresent(parameters::add);
            case Stmt.Let _,
                    Stmt.If _,
                    Stmt.For _,
                    Stmt.While _,
                    Stmt.Break _,
                    Stmt.Continue _,
                    Stmt.Print _,
                    Stmt.Draw _,
                    Stmt.Save _,
                    Stmt.Assert _,
                    Stmt.Return _ -> new Statements(context()).check(statement);
        }
    }

    private void test(Stmt.Test test) {
        if (purpose == Purpose.TOOLS || purpose == Purpose.TESTING) {
            Context context = likeADef();
            tests.add(new CheckedProgram.Test(test.name().value(), Definitions.test(test, context), test.span()));
            reporter.include(context.reporter());
        }
    }

    private void define(Stmt.TypeDef written) {
        Expr.Name name = written.name();
        Context context = likeADef();
        reporter.note(new Fact.Type(name.span(), name.span(), written.span()));
        Stmt.TypeDef named = new Types(context).define(written);
        reporter.include(context.reporter());
        vocabulary.type(name.text()).stream()
                .filter(earlier -> isBeside(earlier, written))
                .forEach(earlier -> reporter.report(new Diagnostic(
                                Problem.DUPLICATE_NAME, name.span(), "type '" + name.text() + "' is already defined")
                        .label(earlier.name().span(), "first defined here")));
        add(known -> known.with(named), written);
    }

    /** Whether two statements are in one file, though perhaps in different versions of it. */
    private static boolean isBeside(Stmt one, Stmt other) {
        return one.span().file().name().equals(other.span().file().name());
    }

    private void add(UnaryOperator<Vocabulary> addition, Stmt after) {
        additions.add(new CheckedSection.Addition(addition, after.span().end()));
        vocabulary = addition.apply(vocabulary);
    }

    private boolean hasSyntaxError(Stmt.Def def) {
        return Each.any(section.errors(), error -> error.span().touches(def.span()));
    }

    private Supplier<Scope> scopesForDef() {
        Reporter apart = ofStatements.reporter();
        return scope.forDef(
                apart.equals(reporter) ? () -> {} : () -> apart.diagnostics().forEach(reporter::report));
    }

    private List<UserFunction> ownDefs(String name) {
        return ownDefs.getOrDefault(name, above.ownDefs.getOrDefault(name, List.of()));
    }

    private void makeVisible(String name, List<UserFunction> defs, Stmt after) {
        visible.add(name, defs);
        definitions.add(new CheckedSection.Defined(name, defs, after.span().end()));
    }

    private void define(UserFunction function, Stmt statement) {
        Expr.Name name = function.name();
        reporter.note(new Fact.Function(name.span(), function.doc()));
        List<UserFunction> namesakes = ownDefs(name.text());
        if (!namesakes.isEmpty() && !isShipped(function)) {
            reporter.report(new Diagnostic(
                            Problem.DUPLICATE_NAME, name.span(), "function '" + name.text() + "' is already defined")
                    .label(namesakes.getFirst().name().span(), "first defined here"));
            makeVisible(name.text(), List.of(new UserFunction.Broken(name)), statement);
            return;
        }
        List<UserFunction> all = Stream.concat(namesakes.stream(), Stream.of(function))
                .sorted(Comparator.comparingInt(
                        namesake -> namesake.doc().parameters().size()))
                .toList();
        ownDefs.put(name.text(), all);
        makeVisible(name.text(), all, statement);
    }

    private void use(Stmt.Import use) {
        Span span = use.path().span();
        Imported imported = reporter.attempt(
                        () -> Optional.of(
                                importer.load(use.path(), file.folder().fromMain())),
                        Optional.<Imported>empty())
                .orElse(null);
        if (imported == null) {
            lacksAnImport = true;
            return;
        }
        Stream.concat(
                        imported.diagnostics.stream()
                                .filter(Diagnostic::isError)
                                .limit(1),
                        imported.diagnostics.stream()
                                .filter(warning -> warning.problem().castsDoubtOnResults()))
                .forEach(diagnostic -> reporter.report(viaImport(diagnostic, span)));
        reporter.note(new Fact.Import(
                span,
                imported.defs.values().stream()
                        .flatMap(List::stream)
                        .map(UserFunction::doc)
                        .toList()));
        add(
                known -> use.isImplied()
                        ? known.hiddenBy(imported.vocabulary)
                        : known.importing(imported.vocabulary, type -> isBeside(type, use)),
                use);
        imported.defs.forEach((name, defs) -> {
            Optional<UserFunction> before = visible.find(name).map(List::getFirst);
            if (before.isEmpty() || use.isImplied() || (isShipped(before.get()) && !isShipped(defs.getFirst()))) {
                makeVisible(name, defs, use);
            } else if (ownDefs(name).isEmpty()
                    && !isShipped(defs.getFirst())
                    && !before.get().equals(defs.getFirst())) {
                String other = before.get().name().span().file().name();
                reporter.error(
                        Problem.IMPORT,
                        span,
                        "'" + name + "' is imported both from " + other + " and from " + imported.name);
            }
        });
    }

    /** Such a def may share its name with others of its file, and any def of the user's hides it. */
    private static boolean isShipped(UserFunction function) {
        return StandardLibrary.holds(function.name().span().file());
    }

    /** However long the chain of imports, the message names the place where the fault is. */
    private static Diagnostic viaImport(Diagnostic fault, Span span) {
        if (fault.problem() == Problem.IMPORT
                || Each.any(fault.labels(), label -> label.text().equals(WARNING_IS_HERE))) {
            return fault.movedTo(span);
        }
        String message =
                "in " + fault.span().file().name() + ", line " + fault.span().line() + ": " + fault.message();
        return new Diagnostic(
                        fault.isError() ? Problem.IMPORT : fault.problem(), span, message, fault.labels(), fault.hint())
                .label(fault.span(), fault.isError() ? "the error is here" : WARNING_IS_HERE);
    }
}
