package org.mg.dsl.program;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** One thing that a checked program does. Steps run in order, and every run-time check is one. */
public sealed interface Step {
    Span span();

    record Compute(Variable result, Operation operation, List<Variable> operands, Span span) implements Step {}

    record Apply(Algorithm algorithm, List<Variable> operands, List<Variable> results, Span span) implements Step {}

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

    /** A negative count means no iteration, and none that only a {@link Jump} ends the loop. */
    record Loop(Symbol counter, Optional<Dim> count, Counting counting, List<Carry> carries, List<Step> body, Span span)
            implements Step {
        public boolean neverRuns() {
            return count.filter(known -> known.isStatic() && known.value() <= 0).isPresent();
        }
    }

    /** A carried name: before the loop, at the start and at the end of an iteration, and after the loop. */
    record Carry(String name, Variable initial, Variable current, Variable next, Variable last) {}

    /**
     * Runs one of two blocks, by whether a rank-0 tensor is not 0. The results are what that block yields.
     *
     * @param sizes the results' dimensions that depend on the block
     */
    record If(Variable condition, Block then, Block otherwise, List<Variable> results, List<Symbol> sizes, Span span)
            implements Step {}

    /** One that ends in a {@link Jump} yields nothing. */
    record Block(List<Step> steps, List<Variable> yields) {}

    /** Ends an iteration of the innermost loop with these carried values, or the innermost {@link Returning} with these results. */
    record Jump(Kind kind, List<Variable> values, Span span) implements Step {
        public enum Kind {
            BREAK,
            CONTINUE,
            RETURN
        }
    }

    /** The body of a def that may return before its end. Its sizes are like those of an {@link If}. */
    record Returning(List<Step> body, List<Variable> results, List<Symbol> sizes, Span span) implements Step {}

    /**
     * Runs a block for each row of the inputs, and stacks what it yields.
     *
     * @param sizes the results' dimensions that the block works out. They must be the same for each row, and are 0 without rows.
     */
    record Mapping(
            Dim count,
            List<Variable> inputs,
            List<Variable> rows,
            Block body,
            List<Variable> results,
            List<Symbol> sizes,
            Span span)
            implements Step {
        public static Failure unevenResults(Shape first, Shape other) {
            return Failure.of("mg.map: the results differ in shape", "shapes ", first, " and ", other);
        }
    }

    /** Fails where an element of {@code holds} is 0 or NaN. The shown tensors fill the holes, and stretch to its shape. */
    record Assert(Variable holds, Complaint complaint, List<Variable> shown, Span span) implements Step {}

    record Grad(Variable output, List<Derivative> derivatives, Span span) implements Step {}

    record Derivative(Variable result, Variable binding, Span name) {}

    record Print(List<Printed> items, List<Variable> operands, Span span) implements Step {}

    /** Defines a symbol for each of the result's dimensions. Paths start from the main file's folder. In an archive, it reads one member. */
    record Load(Variable result, List<Symbol> dimensions, String path, Optional<String> member, Span span)
            implements Step {}

    /** The value takes the first operands, and the rest fill the holes of the path. */
    record Save(Printed value, Template path, List<Variable> operands, Span span) implements Step {}

    /** The steps inside this one. */
    default List<List<Step>> blocks() {
        return switch (this) {
            case Loop loop -> List.of(loop.body);
            case If choice -> List.of(choice.then.steps, choice.otherwise.steps);
            case Returning def -> List.of(def.body);
            case Mapping map -> List.of(map.body.steps);
            case Compute _,
                    Apply _,
                    Require _,
                    RequireWhole _,
                    DefineSize _,
                    ReadSize _,
                    Call _,
                    Jump _,
                    Assert _,
                    Grad _,
                    Print _,
                    Load _,
                    Save _ -> List.of();
        };
    }

    /** The variables that it gives values, for the steps after it. */
    default List<Variable> variables() {
        return switch (this) {
            case Compute compute -> List.of(compute.result);
            case Apply apply -> apply.results;
            case Call call -> call.results;
            case Loop loop -> Each.map(loop.carries, Carry::last);
            case If choice -> choice.results;
            case Returning def -> def.results;
            case Mapping map -> map.results;
            case Grad grad -> Each.map(grad.derivatives, Derivative::result);
            case Load load -> List.of(load.result);
            case Require _, RequireWhole _, DefineSize _, ReadSize _, Jump _, Assert _, Print _, Save _ -> List.of();
        };
    }

    /** The same for symbols. */
    default List<Symbol> symbols() {
        return switch (this) {
            case DefineSize define -> List.of(define.result);
            case ReadSize read -> List.of(read.result);
            case Call call -> call.sizeResults;
            case If choice -> choice.sizes;
            case Returning def -> def.sizes;
            case Mapping map -> map.sizes;
            case Load load -> load.dimensions;
            case Compute _, Apply _, Loop _, Grad _, Require _, RequireWhole _, Jump _, Assert _, Print _, Save _ ->
                List.of();
        };
    }

    /** The saves to a fixed path that may run, in order. */
    static Stream<Save> saves(List<Step> steps) {
        return steps.stream().flatMap(step -> switch (step) {
            case Save save -> save.path.plain().map(_ -> save).stream();
            case Loop loop when loop.neverRuns() -> Stream.empty();
            default -> step.blocks().stream().flatMap(Step::saves);
        });
    }

    /** Visits each step, and after it those inside it. */
    static void walk(List<Step> steps, Consumer<Step> visitor) {
        for (Step step : steps) {
            visitor.accept(step);
            if (!(step instanceof Compute)) {
                step.blocks().forEach(block -> walk(block, visitor));
            }
        }
    }
}
