package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.GluedName;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Operator;
import org.mg.dsl.util.Each;

/** Reads the dimensions in a type, and declares the names among them that are new. */
record Dimensions(Context context) {
    /** A name that stands alone, and that nothing has yet. */
    Optional<Expr.Name> newName(Expr dimension) {
        return dimension.withoutParentheses() instanceof Expr.Name name
                        && context.scope().find(name.text()).isEmpty()
                ? Optional.of(name)
                : Optional.empty();
    }

    /** @param parameters the names that it must not have */
    void declare(Expr.Name name, Set<String> parameters, Supplier<Dim> dim) {
        Value value = context.reporter()
                .attempt(
                        () -> {
                            requireDimensionName(name, parameters);
                            return new Value.Size(dim.get());
                        },
                        new Value.Invalid());
        context.declare(name, Fact.Role.DIMENSION, value);
    }

    private static void requireDimensionName(Expr.Name name, Set<String> parameters) {
        GluedName glued = GluedName.of(name.text()).orElse(null);
        if (glued != null) {
            throw new Rejection(
                            Problem.TYPE_SYNTAX,
                            name.span(),
                            "bad dimension '" + name.text() + "': 'x' must stand apart from a name")
                    .hint("write '" + glued.before() + " x " + glued.after() + "'");
        }
        if (name.text().equals("x")) {
            throw new Rejection(
                    Problem.BAD_DIMENSION, name.span(), "a dimension cannot be called 'x', which separates dimensions");
        }
        if (parameters.contains(name.text())) {
            throw new Rejection(
                    Problem.DUPLICATE_NAME,
                    name.span(),
                    "'" + name.text() + "' names both a dimension and a parameter");
        }
    }

    /** Nothing if it has an error. */
    Optional<Dim> read(Expr written) {
        return context.reporter()
                .attempt(
                        () -> {
                            Optional<Dim> dim = size(written);
                            if (dim.isPresent() && dim.get().upperBound() < (isComputed(written) ? 0 : 1)) {
                                throw badDimension(written);
                            }
                            return dim;
                        },
                        Optional.empty());
    }

    /** From a size, and not from numbers alone. */
    private boolean isComputed(Expr written) {
        return Each.only(Expr.Name.class, Nodes.expressions(List.of(written)))
                .flatMap(name -> context.scope().find(name.text()).stream())
                .anyMatch(binding -> binding.value() instanceof Value.Size);
    }

    private Optional<Dim> size(Expr written) {
        return switch (written) {
            case Expr.Numeral numeral -> whole(new Value.Num(numeral.value()), written);
            case Expr.Name name -> {
                Value value = new Names(context).use(name).orElseThrow(() -> undeclared(name));
                yield value instanceof Value.Invalid ? Optional.empty() : whole(value, written);
            }
            case Expr.Parenthesised outer -> size(outer.inner());
            case Expr.Chain chain -> {
                Optional<Dim> total = size(chain.operands().getFirst());
                for (int i = 0; i < chain.operators().size(); i++) {
                    SizeOperator operator = polynomial(chain.operators().get(i))
                            .orElseThrow(() -> badDimension(written).hint("a type may use only + - * and parentheses"));
                    Optional<Dim> next = size(chain.operands().get(i + 1));
                    total = total.flatMap(a -> next.map(b -> operator.fold(a, b)
                            .orElseThrow(() -> new Rejection(
                                    Problem.LIMIT, written.span(), "this dimension is too large for a type"))));
                }
                yield total;
            }
            default -> throw badDimension(written);
        };
    }

    /** The operators that make a polynomial of two others. */
    static Optional<SizeOperator> polynomial(Operator operator) {
        return Optional.ofNullable(
                switch (operator) {
                    case PLUS -> SizeOperator.ADD;
                    case MINUS -> SizeOperator.SUB;
                    case TIMES -> SizeOperator.MUL;
                    default -> null;
                });
    }

    private Optional<Dim> whole(Value value, Expr written) {
        context.reporter().note(new Fact.Expression(written.span(), value));
        Operand operand = new Operand(value, written.span());
        return Optional.of(operand.asSize()
                .orElseThrow(() ->
                        written instanceof Expr.Name ? badDimension(written).showing(operand) : badDimension(written)));
    }

    static Rejection undeclared(Expr.Name name) {
        return new Rejection(Problem.UNKNOWN_NAME, name.span(), "unknown name '" + name.text() + "'")
                .hint("a dimension's name is declared by standing alone in the type of a parameter or a let,"
                        + " or as the one new name in a parameter's 2*h + 1");
    }

    private static Rejection badDimension(Expr written) {
        return new Rejection(
                Problem.BAD_DIMENSION,
                written.span(),
                "bad dimension '" + written.span().text() + "': use a positive integer or '?'");
    }
}
