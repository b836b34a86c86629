package org.mg.dsl.fix;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.InferredType;
import org.mg.dsl.query.Occurrence;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Changes that are on offer where nothing is wrong. Each has been tried on the checker. */
public record Refactorings(Analysis analysis) {
    /** Editors ask at each change of the selection, and each name in it is looked up in the whole file. */
    private static final int MAX_EXTRACTED_LINES = 200;

    /** For the statement whose first line the cursor is on. */
    public List<Fix> rewrites(int offset) {
        return analysis.statementsAt(offset).stream()
                .filter(statement ->
                        analysis.file().lineOf(offset) == statement.span().line() - 1)
                .flatMap(this::rewrites)
                .filter(fix -> {
                    Trial trial = Trial.of(analysis, fix.edits());
                    return trial.harmsNoEditedStatement(fix, Set.of())
                            && (fix.kind() == Fix.Kind.STRICTER
                                    || trial.errorsLeft() <= analysis.errors().size());
                })
                .toList();
    }

    private Stream<Fix> rewrites(Stmt statement) {
        Stream<Fix> types = InferredType.of(analysis, statement).stream()
                .filter(InferredType::isType)
                .map(type -> new Fix(
                        "Insert the inferred type " + type.brief().replaceFirst("^(:| ->) ", ""),
                        List.of(type.place()),
                        Fix.Kind.SAFE));
        return statement instanceof Stmt.Def def ? Stream.concat(types, DimensionNames.of(analysis, def)) : types;
    }

    /** Blank space at the selection's ends does not count. */
    public List<Fix> extractions(Span selection) {
        String text = selection.text();
        if (text.isBlank() || text.lines().count() > MAX_EXTRACTED_LINES) {
            return List.of();
        }
        int start = selection.end() - text.stripLeading().length();
        Span selected = new Span(analysis.file(), start, start + text.strip().length());
        return Stream.of(new LetExtraction(analysis, selected).fix(), new DefExtraction(analysis, selected).fixes())
                .flatMap(candidates -> candidates.filter(fix -> isHarmless(fix, selected)).findFirst().stream())
                .toList();
    }

    /** For the let whose name the cursor is on. */
    public List<Fix> inlinings(int offset) {
        return analysis.occurrences().at(offset).filter(Occurrence::declares).stream()
                .flatMap(name -> Each.only(Stmt.Let.class, analysis.statementsAt(offset).stream())
                        .filter(let -> let.bindings().getFirst().name().span().equals(name.span())))
                .flatMap(let -> new LetInlining(analysis, let).fix().filter(fix -> isHarmless(fix, let.span())))
                .toList();
    }

    /** An error may hide a use of a name from the checker, so there must be none from the moved text's def or statement on. */
    private boolean isHarmless(Fix fix, Span moved) {
        int start = analysis.statementsAt(moved.start()).getFirst().span().start();
        int end = analysis.defAt(start).map(def -> def.span().end()).orElse(Integer.MAX_VALUE);
        return analysis.errors().stream()
                        .noneMatch(error ->
                                error.span().end() >= start && error.span().start() <= end)
                && Trial.of(analysis, fix.edits()).addsNoDiagnostic();
    }
}
