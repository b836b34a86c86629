package org.mg.codegen.translate;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * Translates ifs, loops and jumps. The IR has no jumps, so what follows a jump moves into the branch that does not make it.
 *
 * <pre>if c { return a };  rest;  return b   =>   if c { yield a } else { rest;  yield b }</pre>
 *
 * Where both branches may go on, the if also yields a flag, and a second if runs the rest by that.
 */
record ControlFlow(BodyTranslator body, Builder out) {
    /**
     * Where the jumps of some steps lead. Every way through the steps ends by yielding an outcome of the same layout.
     *
     * @param ofJump the outcome of a jump with these values
     * @param unused an outcome that nothing will read
     */
    private record Exit(BiFunction<Step.Jump.Kind, List<Tensor>, List<Tensor>> ofJump, Supplier<List<Tensor>> unused) {}

    /** An if that no jump leaves. */
    void branch(Step.If choice) {
        Function<Step.Block, Supplier<List<Tensor>>> arm = block -> () -> {
            List<Tensor> yields = body.block(block);
            return Jumps.reachesEnd(block.steps()) ? yields : zeros(choice.results(), choice.sizes());
        };
        body.define(
                choice.results(),
                choice.sizes(),
                out.branch(condition(choice), arm.apply(choice.then()), arm.apply(choice.otherwise())));
    }

    private Dim condition(Step.If choice) {
        return out.holds(body.tensor(choice.condition()));
    }

    void returning(Step.Returning def) {
        Exit exit = new Exit((_, values) -> values, () -> zeros(def.results(), def.sizes()));
        body.define(def.results(), def.sizes(), outcome(def.body(), exit, exit.unused));
    }

    /** @param end gives the outcome after the last step. It is called once at most, so no code is written twice. */
    private List<Tensor> outcome(List<Step> steps, Exit exit, Supplier<List<Tensor>> end) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            if (Jumps.mayLeave(step)) {
                List<Step> after = steps.subList(i + 1, steps.size());
                Supplier<List<Tensor>> rest = () -> outcome(after, exit, end);
                out.at(step.span());
                return switch (step) {
                    case Step.Jump jump -> exit.ofJump.apply(jump.kind(), body.tensors(jump.values()));
                    case Step.If choice -> leaving(choice, exit, rest);
                    case Step.Loop loop -> leaving(loop, exit, rest);
                    default -> throw new IllegalArgumentException("a jump leaves the step at " + step.span());
                };
            }
            body.step(step);
        }
        return Jumps.reachesEnd(steps) ? end.get() : exit.unused.get();
    }

    private List<Tensor> leaving(Step.If choice, Exit exit, Supplier<List<Tensor>> rest) {
        Function<List<Tensor>, List<Tensor>> goOn = results -> {
            body.define(choice.results(), choice.sizes(), results);
            return rest.get();
        };
        if (!choice.blocks().stream().allMatch(Jumps::reachesEnd)) {
            return arms(choice, exit, goOn);
        }
        // The wider outcome is a flag for going on, the if's own results, and then the outcome of a jump.
        Supplier<List<Tensor>> stopped = () -> flagged(false, zeros(choice.results(), choice.sizes()));
        Exit wider = new Exit(
                (kind, values) -> Each.concat(stopped.get(), exit.ofJump.apply(kind, values)),
                () -> Each.concat(stopped.get(), exit.unused.get()));
        List<Tensor> all = arms(choice, wider, results -> Each.concat(flagged(true, results), exit.unused.get()));
        int own = 1 + choice.results().size();
        return out.branch(
                out.holds(all.getFirst()), () -> goOn.apply(all.subList(1, own)), () -> all.subList(own, all.size()));
    }

    /** @param end goes from what a branch yields at its end to the outcome */
    private List<Tensor> arms(Step.If choice, Exit exit, Function<List<Tensor>, List<Tensor>> end) {
        Function<Step.Block, Supplier<List<Tensor>>> arm =
                block -> () -> outcome(block.steps(), exit, () -> end.apply(body.tensors(block.yields())));
        return out.branch(condition(choice), arm.apply(choice.then()), arm.apply(choice.otherwise()));
    }

    private List<Tensor> leaving(Step.Loop loop, Exit exit, Supplier<List<Tensor>> rest) {
        List<Tensor> returned = loop(loop);
        Supplier<List<Tensor>> leave =
                () -> exit.ofJump.apply(Step.Jump.Kind.RETURN, returned.subList(1, returned.size()));
        return Jumps.reachesEnd(List.of(loop)) ? out.branch(out.holds(returned.getFirst()), leave, rest) : leave.get();
    }

    /**
     * A loop that may stop early carries a flag for going on before its own tensors. One that may return carries a flag
     * for that and the results after them, and this gives those.
     */
    List<Tensor> loop(Step.Loop loop) {
        List<Step.Carry> carries = loop.carries();
        boolean isCounted = Jumps.isCounted(loop);
        BiFunction<Boolean, List<Tensor>, List<Tensor>> going =
                (goesOn, values) -> isCounted ? values : flagged(goesOn, values);
        List<Tensor> unreturned = Jumps.outOf(List.of(loop)).stream()
                .findFirst()
                .map(jump -> flagged(false, zeros(jump.values(), List.of())))
                .orElse(List.of());
        List<Tensor> initial =
                Each.concat(going.apply(true, body.tensors(Lists.transform(carries, Step.Carry::initial))), unreturned);
        int from = isCounted ? 0 : 1;
        int to = from + carries.size();
        List<Shape> shapes = Tensor.shapes(initial);

        Region region = out.region(List.of(loop.counter()), shapes, carried -> {
            List<Tensor> current = carried.subList(from, to);
            body.bind(Lists.transform(carries, Step.Carry::current), current);
            Exit exit = new Exit(
                    (kind, values) -> kind == Step.Jump.Kind.RETURN
                            ? Each.concat(going.apply(false, current), flagged(true, values))
                            : Each.concat(
                                    going.apply(kind == Step.Jump.Kind.CONTINUE, values),
                                    carried.subList(to, carried.size())),
                    () -> carried);
            return outcome(
                    loop.body(),
                    exit,
                    () -> exit.ofJump.apply(
                            Step.Jump.Kind.CONTINUE, body.tensors(Lists.transform(carries, Step.Carry::next))));
        });
        Dim count = loop.count().orElse(Dim.of(Dim.MAX));
        Optional<Counting> counting = Optional.of(loop.counting());
        List<Tensor> last = out.add(
                isCounted
                        ? new OpKind.Loop(count, region, counting)
                        : new OpKind.While(count, region, counting, Symbol.unknownDimension(loop.span())),
                initial,
                shapes);
        body.bind(Lists.transform(carries, Step.Carry::last), last.subList(from, to));
        return last.subList(to, last.size());
    }

    private List<Tensor> flagged(boolean flag, List<Tensor> values) {
        return Each.concat(List.of(out.number(flag ? 1 : 0)), values);
    }

    /** Stand-ins for values that a way through the code does not have. Their open sizes are 0. */
    private List<Tensor> zeros(List<Variable> variables, List<Symbol> open) {
        Map<Symbol, Dim> sizes = Maps.toMap(open, _ -> Dim.ZERO);
        return Each.map(variables, variable -> out.fill(0, variable.shape().map(dim -> dim.substitute(sizes))));
    }
}
