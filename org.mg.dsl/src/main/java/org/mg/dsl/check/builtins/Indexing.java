package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** Indices and ranges. Whatever is not proved to be in bounds is checked at run time. */
public record Indexing(Steps steps, Operand target) {
    /** A checked index or bound, with its text: only a written minus counts from the end. */
    public record Position(Expr written, Operand operand) {
        boolean isBeforeTheStart() {
            return !hasWrittenMinus()
                    && operand.asSize().filter(size -> size.upperBound() < 0).isPresent();
        }

        boolean hasWrittenMinus() {
            return operand.value() instanceof Value.Num && written.withoutParentheses() instanceof Expr.Negation;
        }
    }

    /**
     * An index has only {@code low}.
     *
     * @param distance from one bound to the other, where the text shows it although they are tensors
     */
    public record Bounds(
            Expr.Index written,
            Optional<Position> low,
            Optional<Position> high,
            Optional<Position> step,
            Optional<Dim> distance) {
        Stream<Position> positions() {
            return Stream.concat(low.stream(), high.stream());
        }

        public boolean isInvalid() {
            return Stream.concat(positions(), step.stream()).anyMatch(position -> position.operand.isInvalid());
        }

        /** With sizes for the bounds that are tensors, once for all the fields of a record. */
        Bounds withSizes(Steps steps) {
            if (written instanceof Expr.At) {
                return this;
            }
            BiFunction<Position, Dim, Position> sized =
                    (bound, size) -> new Position(bound.written, bound.operand.with(new Value.Size(size)));
            UnaryOperator<Position> read = bound -> bound.operand.value() instanceof Value.Tensor
                    ? sized.apply(bound, steps.whole(bound.operand, "slice", "a range's bound"))
                    : bound;
            Optional<Position> start = low.map(read);
            Optional<Position> end = high.map(bound -> distance.map(length -> sized.apply(
                            bound,
                            new Sizes(steps, written.span())
                                    .apply(
                                            SizeOperator.ADD,
                                            start.orElseThrow().operand.size("a range's start"),
                                            length)))
                    .orElseGet(() -> read.apply(bound)));
            return new Bounds(written, start, end, step, distance);
        }
    }

    /** One pair of brackets, on a tensor or on each field of a record. */
    public static Value apply(Steps steps, Operand target, List<Bounds> written, Span span) {
        List<Bounds> bounds = Each.map(written, index -> index.withSizes(steps));
        return Records.zip(
                List.of(target),
                span,
                Records.keepingLabels(
                        _ -> true,
                        leaves -> new Value.Tensor(new Indexing(steps, leaves.getFirst()).slice(bounds, span))));
    }

    private Variable slice(List<Bounds> indices, Span span) {
        Shape shape = target.shape();
        if (indices.size() > shape.rank()) {
            String message = "too many indices: " + indices.size() + " for "
                    + (shape.rank() == 0 ? "a scalar" : "shape " + shape + ", which has rank " + shape.rank());
            throw new Rejection(Problem.OUT_OF_RANGE, span, message).showing(target);
        }
        List<Operation.Cut> cuts = new ArrayList<>();
        List<Dim> dims = new ArrayList<>();
        for (int axis = 0; axis < shape.rank(); axis++) {
            Dim extent = shape.dim(axis);
            if (axis >= indices.size()) {
                cuts.add(new Operation.Cut(Dim.ZERO, 1));
                dims.add(extent);
            } else if (indices.get(axis).written instanceof Expr.At) {
                cuts.add(new Operation.Cut(index(indices.get(axis).low.orElseThrow(), extent, "index"), 0));
            } else {
                Bounds range = indices.get(axis);
                long step = range.step.map(written -> written.operand.step()).orElse(1L);
                Dim low = range.low
                        .map(bound -> bound(bound, extent, "a range's start"))
                        .orElse(step > 0 ? Dim.ZERO : extent.minus(Dim.ONE));
                Dim high = range.high
                        .map(bound -> bound(bound, extent, "a range's end"))
                        .orElse(step > 0 ? extent : Dim.of(-1));
                requireRange(range, low, high, step, extent);
                cuts.add(new Operation.Cut(low, step));
                dims.add(new Sizes(steps, span).length(low, high, step));
            }
        }
        return steps.compute(new Operation.Slice(cuts), new Shape(dims), span, steps.tensor(target));
    }

    /** The place that one index picks in a dimension. */
    Dim index(Position position, Dim extent, String operation) {
        Operand operand = position.operand;
        Span span = operand.span();
        if (operand.value() instanceof Value.Tensor(Variable tensor)) {
            if (tensor.rank() > 0) {
                throw operand.wrongKind("an index must be a single value")
                        .hint(
                                tensor.shape().count().is(1)
                                        ? "add " + "[0]".repeat(tensor.rank()) + " to take the value out of its shape, "
                                                + tensor.shape()
                                        : "take(a, indices) picks several rows, and where(mask, a, 0) keeps some elements");
            }
            Symbol index = Symbol.unknownDimension(span);
            requireIndices(steps, tensor, extent, operation, span);
            steps.add(new Step.ReadSize(index, tensor, steps.place(span)));
            return Dim.of(index);
        }
        Dim index = bound(position, extent, "an index");
        Dim shown = operand.size("an index");
        Supplier<Failure> failure = () -> Failure.of(
                "mg." + operation + ": index out of range", "index ", shown, " in a dimension of size ", extent);
        if (!steps.require(Condition.atMost(Dim.ZERO, index), span, failure)
                || !steps.require(Condition.atMost(index.plus(Dim.ONE), extent), span, failure)) {
            throw outside(
                    "index " + (shown.isUnknown() ? span.text() : shown),
                    span,
                    extent,
                    index.equals(shown) && shown.upperBound() < 0);
        }
        return index;
    }

    static void requireIndices(Steps steps, Variable indices, Dim extent, String operation, Span span) {
        String headline = "mg." + operation + ": an index is out of range or not a whole number";
        steps.add(new Step.RequireWhole(indices, Dim.ZERO, extent, headline, steps.place(span)));
    }

    private Dim bound(Position position, Dim extent, String role) {
        Operand operand = position.operand;
        Dim size = operand.size(role);
        if (!position.hasWrittenMinus()) {
            return size;
        }
        if (size.is(0)) {
            throw new Rejection(Problem.OUT_OF_RANGE, operand.span(), "-0 does not count from the end")
                    .hint("write 0 for the start, or leave a range's bound out for the end");
        }
        return size.value() < 0 ? new Sizes(steps, operand.span()).apply(SizeOperator.ADD, extent, size) : size;
    }

    private void requireRange(Bounds written, Dim start, Dim stop, long step, Dim extent) {
        // Going down from 5 to before 1 stays within 2:6.
        Dim low = step > 0 ? start : stop.plus(Dim.ONE);
        Dim high = step > 0 ? stop : start.plus(Dim.ONE);
        Span span = written.written.span();
        Supplier<Failure> failure = () -> Failure.of(
                "mg.slice: range out of bounds", "range ", start, ":", stop, " in a dimension of size ", extent);
        String range = "range " + span.text().replaceAll("\\s+", "");
        if (!steps.require(Condition.atMost(Dim.ZERO, low), span, failure)
                || !steps.require(Condition.atMost(high, extent), span, failure)
                || Condition.atMost(low, extent).verdict() == Condition.Verdict.FAILS
                || high.upperBound() < 0) {
            throw outside(range, span, extent, written.positions().anyMatch(Position::isBeforeTheStart));
        }
        if (!steps.require(Condition.atMost(low, high), span, failure)) {
            throw new Rejection(Problem.OUT_OF_RANGE, span, range + " ends before it starts").showing(target);
        }
    }

    private Rejection outside(String what, Span span, Dim extent, boolean isNegative) {
        Rejection error = new Rejection(Problem.OUT_OF_RANGE, span, what + " is outside a dimension of size " + extent)
                .showing(target);
        return isNegative
                ? error.hint(
                        "only a written minus before a constant counts from the end; write dim(a, axis) - k for -k")
                : error;
    }
}
