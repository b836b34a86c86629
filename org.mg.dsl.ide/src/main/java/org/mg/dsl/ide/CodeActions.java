package org.mg.dsl.ide;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.mg.dsl.fix.Fix;
import org.mg.dsl.fix.Fixes;
import org.mg.dsl.fix.Refactorings;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** The fixes for the diagnostics in a range, and the refactorings there. */
record CodeActions(Analysis analysis, Locations locations) {
    static final List<String> KINDS = List.of(
            CodeActionKind.QuickFix,
            CodeActionKind.RefactorExtract,
            CodeActionKind.RefactorRewrite,
            CodeActionKind.RefactorInline);

    /** The server's command that has the client make an edit, for a client that takes only commands. */
    static final String APPLY = "mg.applyEdit";

    /** Each fix is tried on the whole file, and a selection may hold thousands of diagnostics. */
    private static final int MAX_DIAGNOSTICS = 8;

    /** @param only the kinds that the client wants, or none for all */
    List<CodeAction> in(Span range, List<String> only) {
        Set<WorkspaceEdit> seen = new HashSet<>();
        return KINDS.stream()
                .filter(kind -> only.isEmpty() || Each.any(only, prefix -> (kind + ".").startsWith(prefix + ".")))
                .flatMap(kind -> ofKind(kind, range))
                .filter(action -> seen.add(action.getEdit()))
                .toList();
    }

    static Command asCommand(CodeAction action) {
        return new Command(action.getTitle(), APPLY, List.of(action.getEdit()));
    }

    private Stream<CodeAction> ofKind(String kind, Span range) {
        if (kind.equals(CodeActionKind.QuickFix)) {
            return diagnostics(range).flatMap(this::fixes);
        }
        Refactorings refactorings = new Refactorings(analysis);
        List<Fix> found = switch (kind) {
            case CodeActionKind.RefactorExtract -> refactorings.extractions(range);
            case CodeActionKind.RefactorInline -> refactorings.inlinings(range.start());
            default -> refactorings.rewrites(range.start());
        };
        return found.stream().map(fix -> action(fix, kind));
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
            action.setIsPreferred(fix.equals(fixes.getFirst()) && fix.kind() != Fix.Kind.STUB);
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
