package org.mg.dsl.check.output;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.mg.dsl.program.Step;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Arithmetic on sizes, with the checks that keep it from overflowing. */
public record Sizes(Steps steps, Span span) {
    public Dim apply(SizeOperator operator, Dim a, Dim b) {
        if (operator == SizeOperator.MUL) {
            requireFits(a, b);
        } else if (operator == SizeOperator.FLOORDIV || operator == SizeOperator.MOD) {
            Condition nonZero = new Condition(Condition.Relation.NOT_EQUAL, b, Dim.ZERO);
            if (!steps.require(
                    nonZero, span, () -> Failure.of("mg.size: division of a size by zero", a, " is divided by 0"))) {
                throw new Rejection(Problem.DIVISION_BY_ZERO, span, "division of a size by zero");
            }
        }
        Dim result = operator.fold(a, b).orElseGet(() -> {
            Symbol opaque = Symbol.unknownSize(span);
            steps.add(new Step.DefineSize(opaque, operator, a, b, steps.place(span)));
            return Dim.of(opaque);
        });
        if (operator == SizeOperator.ADD || operator == SizeOperator.SUB) {
            requireFits(result, Dim.ONE);
        }
        return result;
    }

    public Dim count(Shape shape) {
        return shape.dims().stream().reduce(Dim.ONE, (a, b) -> apply(SizeOperator.MUL, a, b));
    }

    /** Of two dimensions. */
    public Dim lesser(Dim a, Dim b) {
        Dim lesser = a.plus(b).minus(apply(SizeOperator.MAX, a, b));
        return lesser.equals(a) || lesser.equals(b)
                ? lesser
                : steps.rename(lesser, Symbol.unknownDimension(span), span);
    }

    /** How many of {@code start}, {@code start + step} and so on come before {@code stop}. It may be negative. */
    public Dim length(Dim start, Dim stop, long step) {
        Dim distance = step > 0 ? apply(SizeOperator.SUB, stop, start) : apply(SizeOperator.SUB, start, stop);
        long stride = Math.abs(step);
        return stride == 1
                ? distance
                : distance.dividedExactlyBy(Dim.of(stride))
                        .orElseGet(() -> apply(
                                SizeOperator.FLOORDIV,
                                apply(SizeOperator.ADD, distance, Dim.of(stride - 1)),
                                Dim.of(stride)));
    }

    /** The size, checked to be one that a tensor can have. */
    public Dim dimension(Dim size, String operation) {
        Supplier<Failure> failure =
                () -> Failure.of("mg." + operation + ": a dimension is not between 0 and 2^40", "it is ", size);
        if (!steps.require(Condition.atMost(Dim.ZERO, size), span, failure)
                || !steps.require(Condition.atMost(size, Dim.of(Dim.MAX)), span, failure)) {
            throw new Rejection(
                    Problem.BAD_DIMENSION, span, "bad dimension '" + size + "': it must be between 0 and 2^40");
        }
        return size;
    }

    /** A callee's size in the caller's terms. */
    public Dim instantiate(Dim size, Map<Symbol, Dim> bindings) {
        Optional<Dim> direct = Optional.of(Dim.ZERO);
        for (Dim.Term term : size.terms()) {
            Optional<Dim> product = Optional.of(Dim.of(term.coefficient()));
            for (Symbol factor : term.factors()) {
                product = product.flatMap(p -> SizeOperator.MUL.fold(p, requireNonNull(bindings.get(factor))));
            }
            Optional<Dim> sum = direct;
            direct = product.flatMap(p -> sum.flatMap(s -> SizeOperator.ADD.fold(s, p)));
        }
        return direct.orElseGet(() -> computed(size, bindings));
    }

    private Dim computed(Dim size, Map<Symbol, Dim> bindings) {
        return size.terms().stream()
                .map(term -> term.factors().stream()
                        .map(factor -> requireNonNull(bindings.get(factor)))
                        .reduce(Dim.of(term.coefficient()), (a, b) -> apply(SizeOperator.MUL, a, b)))
                .reduce(Dim.ZERO, (a, b) -> apply(SizeOperator.ADD, a, b));
    }

    private void requireFits(Dim a, Dim b) {
        Condition fits = new Condition(Condition.Relation.PRODUCT_FITS, a, b);
        if (!steps.require(
                fits, span, () -> Failure.of("mg.size: a size is too large", a, " * ", b, " is past 2^62"))) {
            throw new Rejection(Problem.LIMIT, span, "this size is past the limit of 2^62");
        }
    }
}
