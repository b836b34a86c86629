package org.mg.dsl.fix;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.query.InferredType;
import org.mg.dsl.syntax.Stmt;

/** Changes that are on offer where nothing is wrong. */
public record Refactorings(Analysis analysis) {
    /** For the statement whose first line the cursor is on. */
    public List<Fix> at(int offset) {
        return analysis.statementsAt(offset).stream()
                .filter(statement ->
                        analysis.file().lineOf(offset) == statement.span().line() - 1)
                .flatMap(this::candidates)
                .filter(fix -> {
                    Trial trial = Trial.of(analysis, fix.edits());
                    return trial.harmsNoEditedStatement(fix, Set.of())
                            && (fix.kind() == Fix.Kind.STRICTER
                                    || trial.errorsLeft() <= analysis.errors().size());
                })
                .toList();
    }

    private Stream<Fix> candidates(Stmt statement) {
        Stream<Fix> types = InferredType.of(analysis, statement).stream()
                .filter(InferredType::isType)
                .map(type -> new Fix(
                        "Insert the inferred type " + type.brief().replaceFirst("^(:| ->) ", ""),
                        List.of(type.place()),
                        Fix.Kind.SAFE));
        return statement instanceof Stmt.Def def ? Stream.concat(types, DimensionNames.of(analysis, def)) : types;
    }
}
