package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Template;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;

/** Checks strings, and collects the values that their holes take. */
final class Texts {
    private final Context context;
    private final List<Variable> values;

    /** @param values gets a rank-0 tensor for each hole */
    Texts(Context context, List<Variable> values) {
        this.context = context;
        this.values = values;
    }

    static boolean isLiteral(Expr expression) {
        return expression instanceof Expr.Text || expression instanceof Expr.Formatted;
    }

    /** A string, an f-string or a string parameter; or nothing, if it has an error. */
    Optional<Template> check(Expr expression, String role) {
        if (expression instanceof Expr.Text text) {
            return Optional.of(Template.of(text.value()));
        } else if (expression instanceof Expr.Formatted text) {
            return formatted(text);
        }
        Operand operand = context.check(expression);
        return switch (operand.value()) {
            case Value.Text(String text) -> Optional.of(Template.of(text));
            case Value.Invalid _ -> Optional.empty();
            default -> throw operand.wrongKind(role + " must be a string");
        };
    }

    private Optional<Template> formatted(Expr.Formatted text) {
        Optional<Template> whole = Optional.of(Template.of(text.texts().getFirst()));
        for (int i = 0; i < text.holes().size(); i++) {
            Expr.Hole hole = text.holes().get(i);
            String after = text.texts().get(i + 1);
            Optional<Template> filled = context.reporter().attempt(() -> hole(hole), Optional.empty());
            whole = whole.flatMap(start -> filled.map(next -> start.plus(next).plus(after)));
        }
        return whole;
    }

    private Optional<Template> hole(Expr.Hole hole) {
        Operand operand = context.check(hole.value());
        String format = hole.format();
        if (!Template.isFormat(format)) {
            throw new Rejection(Problem.BAD_FORMAT, operand.span(), "unknown format '" + format + "'")
                    .hint("a format has a width, a precision and one of d, f, e, g and %, as in 8.3f");
        }
        return switch (operand.value()) {
            case Value.Invalid _ -> Optional.empty();
            case Value.Text(String text) when format.isEmpty() -> Optional.of(Template.of(text));
            case Value.Text _ -> throw new Rejection(Problem.BAD_FORMAT, operand.span(), "a string takes no format");
            case Value.Num number
            when format.endsWith("d") && !number.isWhole() ->
                throw new Rejection(
                        Problem.BAD_FORMAT,
                        operand.span(),
                        "the format 'd' takes a whole number, not " + number.digits());
            case Value.Fields _ -> throw notSingle(operand, "a record");
            default -> {
                values.add(context.steps()
                        .scalar(
                                context.steps().exact(operand),
                                "mg.print: a value in an f-string does not have one element at runtime")
                        .orElseThrow(() -> notSingle(operand, "shape " + operand.shape())));
                yield Optional.of(Template.hole(format));
            }
        };
    }

    private static Rejection notSingle(Operand operand, String found) {
        return new Rejection(Problem.BAD_FORMAT, operand.span(), "an f-string takes single values, not " + found)
                .showing(operand)
                .hint("print it as an item of its own, after a comma");
    }
}
