package org.mg.dsl.fix;

import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.query.Analysis;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** Gives the selected expression a name, in a let just above its statement. */
record LetExtraction(Analysis analysis, Span selected) {
    Stream<Fix> fix() {
        Surroundings around = new Surroundings(analysis, selected);
        if (!around.isExpression() || around.isDifferentiatedBy()) {
            return Stream.empty();
        }
        Stmt statement = around.statement().orElseThrow();
        if (!runsOnce(statement) || Each.any(around.expressions(), this::mayNotRunItOnce)) {
            return Stream.empty();
        }
        String name = around.freshName("value");
        Expr last = around.expressions().getLast();
        String let = "let " + name + " = "
                + (last.span().equals(selected)
                                        && selected.line() == analysis.file().lineOf(selected.end()) + 1
                                ? last.withoutParentheses().span()
                                : selected)
                        .text();
        List<Edit> edits = Each.concat(above(statement, let), List.of(analysis.replacing(selected, name)));
        return Stream.of(new Fix("Extract a let", edits, Fix.Kind.SAFE));
    }

    private boolean runsOnce(Stmt statement) {
        return switch (statement) {
            case Stmt.While _, Stmt.Param _, Stmt.Import _ -> false;
            case Stmt.If choice ->
                choice.branches().getFirst().condition().span().contains(selected);
            default -> true;
        };
    }

    private boolean mayNotRunItOnce(Expr outer) {
        return outer instanceof Expr.Lambda
                || (outer instanceof Expr.Chain chain
                        && chain.operators().getFirst().isLogical()
                        && chain.span().start() < selected.start());
    }

    /** A def's body after {@code =} becomes a block. */
    private List<Edit> above(Stmt statement, String let) {
        Surroundings start = new Surroundings(analysis, statement.span());
        String lineBreak = analysis.file().lineBreak();
        if (statement instanceof Stmt.Return(List<Expr> values, Span _)
                && !statement.span().text().matches("(?s)return\\b.*")) {
            Span body = values.getFirst().span();
            int equals = analysis.file().text().lastIndexOf('=', body.start() - 1);
            return List.of(
                    new Edit(
                            new Span(analysis.file(), equals, body.start()),
                            "{" + lineBreak + "  " + let + lineBreak + "  return "),
                    Edit.after(statement.span(), lineBreak + "}"));
        }
        return List.of(Edit.before(statement.span(), let + lineBreak + start.indentation()));
    }
}
