package org.mg.dsl.check.body;

import java.util.List;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * The arguments of a loop's {@code range}.
 *
 * @param count may be negative, for no iteration
 */
record LoopRange(Dim start, Dim stop, long step, Dim count) {
    private static final LoopRange EMPTY = new LoopRange(Dim.ZERO, Dim.ZERO, 1, Dim.ZERO);

    /** An empty one if it has an error. */
    static LoopRange check(Stmt.For loop, Context context) {
        List<Operand> arguments = Each.map(loop.range(), context::check);
        return Each.any(arguments, Operand::isInvalid)
                ? EMPTY
                : context.reporter().attempt(() -> of(arguments, context.steps()), EMPTY);
    }

    private static LoopRange of(List<Operand> arguments, Steps steps) {
        Span span = arguments.getFirst().span().to(arguments.getLast().span());
        if (arguments.size() > 3) {
            throw new Rejection(Problem.ARGUMENT_COUNT, span, "range takes 1 to 3 arguments, got " + arguments.size());
        }
        boolean isCount = arguments.size() == 1;
        Dim start = isCount ? Dim.ZERO : steps.whole(arguments.getFirst(), "for", "a loop's start");
        Dim stop = steps.whole(arguments.get(isCount ? 0 : 1), "for", isCount ? "a loop's count" : "a loop's end");
        long step = arguments.size() == 3 ? arguments.getLast().step() : 1;
        Dim count = isCount ? stop : new Sizes(steps, span).length(start, stop, step);
        boolean isNegative = isCount && arguments.getFirst().value() instanceof Value.Num && count.value() < 0;
        Supplier<Failure> failure = () -> Failure.of("mg.for: the count is past 2^40", "it is ", count);
        if (isNegative || !steps.require(Condition.atMost(count, Dim.of(Dim.MAX)), span, failure)) {
            throw new Rejection(Problem.OUT_OF_RANGE, span, "a loop's count must be between 0 and 2^40, not " + count);
        }
        return new LoopRange(start, stop, step, count);
    }

    boolean countsFromZero() {
        return start.is(0) && step == 1;
    }

    /** The symbol for the loop's variable, which is a dimension if the range shows that it can be one. */
    Symbol variable(Expr.Name name) {
        double least = step > 0 ? start.lowerBound() : stop.lowerBound() + 1;
        double most = step > 0 ? stop.upperBound() - 1 : start.upperBound();
        return countsFromZero() || (least >= 0 && most <= (double) Dim.MAX)
                ? Symbol.named(name.text(), name.span())
                : Symbol.namedSize(name.text(), name.span());
    }
}
