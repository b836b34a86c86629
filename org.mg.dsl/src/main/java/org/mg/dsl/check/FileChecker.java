package org.mg.dsl.check;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.LimitException;
import org.mg.dsl.program.Step;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.Each;

/** Checks one file from top to bottom. */
final class FileChecker {
    enum Role {
        MAIN,
        IMPORTED,
        PRELUDE
    }

    private static final String WARNING_IS_HERE = "the warning is here";

    private final Session session;
    private final SyntaxTree tree;
    private final Role role;
    private final Path folderFromMain;
    private final Reporter reporter;
    private final Namespace<List<UserFunction>> functions = new Namespace<>();
    private final Map<String, List<UserFunction>> ownDefs = new LinkedHashMap<>();
    private final Map<String, Expr.Name> defsAnywhere = new HashMap<>();
    private final Scope scope = Scope.topLevel(functions);
    private final Steps steps;
    private boolean lacksAnImport;

    FileChecker(Session session, SyntaxTree tree, Role role, Path folderFromMain, Reporter reporter) {
        this.session = session;
        this.steps = session.newSteps();
        this.tree = tree;
        this.role = role;
        this.folderFromMain = folderFromMain;
        this.reporter = reporter;
    }

    /** Checks the file, and gives its top level. */
    Definition check() {
        tree.errors().forEach(reporter::report);
        for (Stmt statement : tree.statements()) {
            if (statement instanceof Stmt.Def def) {
                defsAnywhere.putIfAbsent(def.name().text(), def.name());
            }
        }
        // An imported file's statements do not run, so their errors matter only if a def depends on them.
        Reporter ofStatements = role == Role.MAIN ? reporter : Reporter.withoutFacts();
        Statements statements = new Statements(new Context(this, scope, steps, ofStatements), false);
        for (Stmt statement : tree.statements()) {
            switch (statement) {
                case Stmt.Def def -> define(new Def(def, this, forDef(ofStatements), reporter));
                case Stmt.BrokenDef broken -> define(new UserFunction.Broken(broken.name()));
                case Stmt.Import use -> use(use);
                default -> statements.check(statement);
            }
        }
        Definition top = topLevel(steps.finish());
        session.gradients().check(top, ofStatements);
        ofStatements.finish(top);
        if (isIntact()) {
            Statements.reportUnused(scope, ofStatements);
        }
        return top;
    }

    /** The same for the main file, where a program that is too large gets its error. */
    Definition checkMain() {
        try {
            return check();
        } catch (LimitException limit) {
            reporter.report(limit.diagnostic());
            return topLevel(List.of());
        }
    }

    private Definition topLevel(List<Step> body) {
        return new Definition("main", List.of(), List.of(), body, List.of(), List.of(), new Span(tree.file(), 0, 0));
    }

    private Supplier<Scope> forDef(Reporter ofStatements) {
        Runnable onInvalidName = () -> ofStatements.diagnostics().forEach(reporter::report);
        return scope.forDef(functions.snapshot(), role == Role.MAIN ? () -> {} : onInvalidName);
    }

    private void define(UserFunction function) {
        Expr.Name name = function.name();
        reporter.note(new Fact.Function(name.span(), function.doc()));
        List<UserFunction> namesakes = ownDefs.computeIfAbsent(name.text(), _ -> new ArrayList<>());
        if (!namesakes.isEmpty() && role != Role.PRELUDE) {
            reporter.report(new Diagnostic(
                            Problem.DUPLICATE_NAME, name.span(), "function '" + name.text() + "' is already defined")
                    .label(namesakes.getFirst().name().span(), "first defined here"));
            functions.add(name.text(), List.of(new UserFunction.Broken(name)));
            return;
        }
        namesakes.add(function);
        namesakes.sort(Comparator.comparingInt(namesake -> namesake instanceof Def def ? def.arity() : 0));
        functions.add(name.text(), List.copyOf(namesakes));
    }

    private void use(Stmt.Import use) {
        Span span = use.path().span();
        FileChecker imported = reporter.attempt(
                        () -> Optional.of(session.imported(use.path(), folderFromMain)), Optional.<FileChecker>empty())
                .orElse(null);
        if (imported == null) {
            lacksAnImport = true;
            return;
        }
        List<Diagnostic> inside = imported.reporter.diagnostics();
        Stream.concat(
                        inside.stream().filter(Diagnostic::isError).limit(1),
                        inside.stream().filter(warning -> warning.problem().castsDoubtOnResults()))
                .forEach(diagnostic -> reporter.report(viaImport(diagnostic, span)));
        reporter.note(new Fact.Import(
                span,
                imported.ownDefs.values().stream()
                        .map(defs -> defs.getFirst().doc())
                        .toList()));
        imported.ownDefs.forEach((name, defs) -> {
            Optional<UserFunction> visible = functions.find(name).map(List::getFirst);
            if (visible.isEmpty()) {
                functions.add(name, defs);
            } else if (!ownDefs.containsKey(name) && !visible.get().equals(defs.getFirst())) {
                String other = visible.get().name().span().file().name();
                reporter.error(
                        Problem.IMPORT,
                        span,
                        "'" + name + "' is imported both from " + other + " and from "
                                + imported.tree.file().name());
            }
        });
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

    Session session() {
        return session;
    }

    Path folderFromMain() {
        return folderFromMain;
    }

    boolean isPrelude() {
        return role == Role.PRELUDE;
    }

    /** Whether the checker sees the whole text. A line with a syntax error may hold any use of any name. */
    boolean isIntact() {
        return tree.errors().isEmpty();
    }

    /** Whether an import could not be read, so that any unknown function may be one of its. */
    boolean lacksAnImport() {
        return lacksAnImport;
    }

    Map<String, List<UserFunction>> ownDefs() {
        return ownDefs;
    }

    Optional<Expr.Name> defAnywhere(String name) {
        return Optional.ofNullable(defsAnywhere.get(name));
    }
}
