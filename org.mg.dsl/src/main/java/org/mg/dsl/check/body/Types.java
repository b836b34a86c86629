package org.mg.dsl.check.body;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.GluedName;
import org.mg.dsl.syntax.Stmt;

/** Gives written types their meaning. A type with an error in it has none. */
public record Types(Context context) {

    /** The shapes of a def's parameters. The names that they declare join the scope, and their symbols the list. */
    public List<Optional<Shape>> parameters(List<Stmt.Binding> parameters, List<Symbol> symbols) {
        Set<String> taken =
                parameters.stream().map(parameter -> parameter.name().text()).collect(Collectors.toSet());
        parameters.stream()
                .flatMap(parameter -> parameter.type().stream())
                .flatMap(type -> type.dimensions().stream())
                .forEach(dimension -> newName(dimension)
                        .ifPresent(name -> declare(name, taken, () -> {
                            symbols.add(Symbol.named(name.text(), name.span()));
                            return Dim.of(symbols.getLast());
                        })));
        return parameters.stream()
                .map(parameter -> parameter
                        .type()
                        .flatMap(type -> shape(type, written -> {
                            symbols.add(Symbol.unknownDimension(written.span()));
                            return Dim.of(symbols.getLast());
                        })))
                .toList();
    }

    /** The type with a fresh symbol for each {@code ?}, which no step defines. */
    public Optional<Shape> declared(Stmt.Type type) {
        return shape(type, written -> Dim.of(Symbol.unknownDimension(written.span())));
    }

    /** The type of a {@code let}, whose new names stand for the value's own dimensions. */
    Optional<Shape> ofLet(Stmt.Type type, Operand value) {
        Shape actual = value.shape();
        boolean matches =
                !value.isInvalid() && actual.rank() == type.dimensions().size();
        for (int axis = 0; axis < type.dimensions().size(); axis++) {
            Dim dim = matches ? actual.dim(axis) : Dim.ZERO;
            newName(type.dimensions().get(axis)).ifPresent(name -> {
                if (matches) {
                    declare(
                            name,
                            Set.of(),
                            () -> dim.isUnknown()
                                    ? context.steps().rename(dim, Symbol.named(name.text(), name.span()), name.span())
                                    : dim);
                } else {
                    context.declare(name, Fact.Role.DIMENSION, new Value.Invalid());
                }
            });
        }
        return declared(type);
    }

    /** The value as a tensor of a declared shape, in which {@code ?} accepts anything. */
    public Variable conform(Operand value, Stmt.Type type, Shape declared, String noun, String operation) {
        Shape actual = value.shape();
        Shape wanted = declared;
        for (int axis = 0; axis < declared.rank() && actual.rank() == declared.rank(); axis++) {
            wanted = type.dimensions().get(axis) instanceof Expr.Unknown ? wanted.with(axis, actual.dim(axis)) : wanted;
        }
        Shape expected = wanted;
        Supplier<Failure> failure = () -> Failure.of(
                "mg." + operation + ": the shape does not fit the declared type at runtime",
                "shape ",
                actual,
                " where ",
                expected,
                " is declared");
        Shape agreed = context.steps()
                .agree(expected, actual, value.span(), failure)
                .orElseThrow(() -> misfit(value, type, declared.toString(), noun));
        return context.steps().respell(value, agreed);
    }

    static Rejection misfit(Operand value, Stmt.Type type, String declared, String noun) {
        return new Rejection(
                        Problem.DECLARED_SHAPE,
                        value.span(),
                        noun + " " + value.shape() + " does not fit the declared " + declared)
                .showing(value)
                .label(type.span(), "declared here");
    }

    private Optional<Expr.Name> newName(Expr dimension) {
        return dimension.withoutParentheses() instanceof Expr.Name name
                        && context.scope().find(name.text()).isEmpty()
                ? Optional.of(name)
                : Optional.empty();
    }

    private void declare(Expr.Name name, Set<String> parameters, Supplier<Dim> dim) {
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

    private Optional<Shape> shape(Stmt.Type type, Function<Expr, Dim> unknown) {
        List<Dim> dims = new ArrayList<>();
        for (Expr written : type.dimensions()) {
            Optional<Dim> dim = written instanceof Expr.Unknown
                    ? Optional.of(unknown.apply(written))
                    : context.reporter().attempt(() -> dimension(written), Optional.empty());
            dim.ifPresent(dims::add);
        }
        if (dims.size() < type.dimensions().size()) {
            return Optional.empty();
        }
        Shape shape = new Shape(dims);
        return context.reporter().attempt(() -> Optional.of(Steps.withinLimits(shape, type.span())), Optional.empty());
    }

    private Optional<Dim> dimension(Expr written) {
        Optional<Dim> dim = size(written);
        if (dim.isPresent() && dim.get().upperBound() < (isComputed(written) ? 0 : 1)) {
            throw badDimension(written);
        }
        return dim;
    }

    /** From a size, and not from numbers alone. */
    private boolean isComputed(Expr written) {
        return switch (written) {
            case Expr.Name name ->
                context.scope().find(name.text()).orElseThrow().value() instanceof Value.Size;
            case Expr.Parenthesised outer -> isComputed(outer.inner());
            case Expr.Chain chain -> chain.operands().stream().anyMatch(this::isComputed);
            default -> false;
        };
    }

    private Optional<Dim> size(Expr written) {
        return switch (written) {
            case Expr.Numeral numeral -> whole(new Value.Num(numeral.value()), written);
            case Expr.Name name -> {
                Value value = context.use(name).orElseThrow(() -> undeclared(name));
                yield value instanceof Value.Invalid ? Optional.empty() : whole(value, written);
            }
            case Expr.Parenthesised outer -> size(outer.inner());
            case Expr.Chain chain -> {
                Optional<Dim> total = size(chain.operands().getFirst());
                for (int i = 0; i < chain.operators().size(); i++) {
                    SizeOperator operator = switch (chain.operators().get(i)) {
                        case PLUS -> SizeOperator.ADD;
                        case MINUS -> SizeOperator.SUB;
                        case TIMES -> SizeOperator.MUL;
                        default -> throw badDimension(written).hint("a type may use only + - * and parentheses");
                    };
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

    private Optional<Dim> whole(Value value, Expr written) {
        context.reporter().note(new Fact.Expression(written.span(), value));
        Operand operand = new Operand(value, written.span());
        return Optional.of(operand.asSize()
                .orElseThrow(() ->
                        written instanceof Expr.Name ? badDimension(written).showing(operand) : badDimension(written)));
    }

    private static Rejection undeclared(Expr.Name name) {
        return new Rejection(Problem.UNKNOWN_NAME, name.span(), "unknown name '" + name.text() + "'")
                .hint("a dimension's name is declared by standing alone in the type of a parameter or a let");
    }

    private static Rejection badDimension(Expr written) {
        return new Rejection(
                Problem.BAD_DIMENSION,
                written.span(),
                "bad dimension '" + written.span().text() + "': use a positive integer or '?'");
    }
}
