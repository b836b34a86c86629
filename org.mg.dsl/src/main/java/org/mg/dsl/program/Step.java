package org.mg.dsl.program;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/** One thing that a checked program does. Steps run in order, and every run-time check is one. */
public sealed interface Step {
    Span span();

    record Compute(Variable result, Operation operation, List<Variable> operands, Span span) implements Step {}

    record Require(Condition condition, Failure failure, Span span) implements Step {}

    /** Each element is a whole number, at least {@code low} and less than {@code high}. */
    record RequireWhole(Variable values, Dim low, Dim high, String headline, Span span) implements Step {}

    /** A size that no polynomial expresses, or that gets a name of its own. */
    record DefineSize(Symbol result, SizeOperator operator, Dim left, Dim right, Span span) implements Step {}

    /** The element of a rank-0 tensor that is known to be an index. */
    record ReadSize(Symbol result, Variable source, Span span) implements Step {}

    /** The four lists match those of the callee. */
    record Call(
            Definition callee,
            List<Dim> sizes,
            List<Variable> arguments,
            List<Symbol> sizeResults,
            List<Variable> results,
            Span span)
            implements Step {}

    /** Runs no iteration when the count is negative. */
    record Loop(Symbol counter, Dim count, List<Carry> carries, List<Step> body, Span span) implements Step {
        public boolean neverRuns() {
            return count.isStatic() && count.value() <= 0;
        }
    }

    /** A carried name: before the loop, at the start and at the end of an iteration, and after the loop. */
    record Carry(String name, Variable initial, Variable current, Variable next, Variable last) {}

    record Grad(Variable output, List<Derivative> derivatives, Span span) implements Step {}

    record Derivative(Variable result, Variable binding, Span name) {}

    record Print(List<Item> items, Span span) implements Step {}

    sealed interface Item {}

    record Text(String text) implements Item {}

    record Shown(Variable tensor) implements Item {}

    /** Defines a symbol for each of the result's dimensions. Paths start from the main file's folder. */
    record Load(Variable result, List<Symbol> dimensions, String path, Span span) implements Step {}

    record Save(Variable tensor, String path, Span span) implements Step {}

    /** The saves that may run, in order. */
    static Stream<Save> saves(List<Step> steps) {
        return steps.stream().flatMap(step -> switch (step) {
            case Save save -> Stream.of(save);
            case Loop loop when !loop.neverRuns() -> saves(loop.body());
            default -> Stream.empty();
        });
    }

    /** Visits each step, and those in loops after their loop. */
    static void walk(List<Step> steps, Consumer<Step> visitor) {
        for (Step step : steps) {
            visitor.accept(step);
            if (step instanceof Loop loop) {
                walk(loop.body(), visitor);
            }
        }
    }
}
