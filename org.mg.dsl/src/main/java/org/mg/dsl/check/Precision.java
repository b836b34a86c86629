package org.mg.dsl.check;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/** The {@code precision} statement. Nothing else in the checker depends on it, so a command line can override it later. */
public final class Precision {
    private Precision() {}

    public static ElementType of(List<Stmt> program) {
        return Each.only(Stmt.Precision.class, program.stream().limit(1))
                .flatMap(statement -> ElementType.named(statement.name().text()).stream())
                .findFirst()
                .orElse(ElementType.F64);
    }

    /** Of the precisions among a file's top-level statements. */
    static List<Diagnostic> errors(Optional<Stmt> first, Stream<Stmt> statements) {
        return Each.only(Stmt.Precision.class, statements)
                .flatMap(statement -> error(statement, first.equals(Optional.of(statement))).stream())
                .toList();
    }

    private static Optional<Diagnostic> error(Stmt.Precision statement, boolean isFirst) {
        Expr.Name name = statement.name();
        if (!isFirst) {
            return Optional.of(new Diagnostic(
                    Problem.MISPLACED, statement.span(), "a precision must be the file's first statement"));
        }
        return ElementType.named(name.text()).isPresent()
                ? Optional.empty()
                : Optional.of(
                        new Diagnostic(Problem.UNKNOWN_NAME, name.span(), "unknown precision '" + name.text() + "'")
                                .hint("write f32 or f64"));
    }
}
