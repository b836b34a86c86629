package org.mg.dsl.ide;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.mg.dsl.fix.Fix;
import org.mg.dsl.fix.Fixes;
import org.mg.dsl.fix.Refactorings;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** The fixes for the diagnostics in a range, and the refactorings at its start. */
record CodeActions(Analysis analysis, Locations locations) {
    /** Each fix is tried on the whole file, and a selection may hold thousands of diagnostics. */
    private static final int MAX_DIAGNOSTICS = 8;

    /** @param only the kinds that the client wants, or none for all */
    List<CodeAction> in(Span range, List<String> only) {
        Predicate<String> wanted =
                kind -> only.isEmpty() || Each.any(only, prefix -> (kind + ".").startsWith(prefix + "."));
        Stream<CodeAction> fixes =
                wanted.test(CodeActionKind.QuickFix) ? diagnostics(range).flatMap(this::fixes) : Stream.empty();
        Stream<CodeAction> refactorings = wanted.test(CodeActionKind.RefactorRewrite)
                ? new Refactorings(analysis)
                        .at(range.start()).stream().map(fix -> action(fix, CodeActionKind.RefactorRewrite))
                : Stream.empty();
        Set<WorkspaceEdit> seen = new HashSet<>();
        return Stream.concat(fixes, refactorings)
                .filter(action -> seen.add(action.getEdit()))
                .toList();
    }

    /** Those that the range touches, or else those on its lines. */
    private Stream<Diagnostic> diagnostics(Span range) {
        List<Diagnostic> onLines = analysis.diagnostics().stream()
                .filter(diagnostic -> diagnostic.span().start() < range.lines().end()
                        && diagnostic.span().end() > range.lines().start())
                .toList();
        List<Diagnostic> touched = onLines.stream()
                .filter(diagnostic -> diagnostic.span().touches(range))
                .toList();
        return (touched.isEmpty() ? onLines : touched)
                .stream()
                        .sorted(Comparator.comparing(diagnostic -> !diagnostic.isError()))
                        .limit(MAX_DIAGNOSTICS);
    }

    private Stream<CodeAction> fixes(Diagnostic diagnostic) {
        List<Fix> fixes = new Fixes(analysis, locations.workspace().project()).of(diagnostic);
        return fixes.stream().map(fix -> {
            CodeAction action = action(fix, CodeActionKind.QuickFix);
            action.setDiagnostics(List.of(new Diagnostics(locations).of(diagnostic)));
            action.setIsPreferred(fix.equals(fixes.getFirst()));
            return action;
        });
    }

    private CodeAction action(Fix fix, String kind) {
        CodeAction action = new CodeAction(fix.title());
        action.setKind(kind);
        action.setEdit(locations.edit(fix.edits()));
        return action;
    }
}
