package org.mg.tests.programs;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;

/** Copies a checked program, and lets a rule put other steps in the place of each. */
final class StepRewriter {
    interface Rule {
        /** The step's own blocks, and the def that it calls, have been rewritten. */
        void rewrite(Step step, Emitter out);
    }

    private final Rule rule;
    private final Map<Definition, Definition> done = new HashMap<>();

    private StepRewriter(Rule rule) {
        this.rule = rule;
    }

    static CheckedProgram rewrite(CheckedProgram program, Rule rule) {
        return new CheckedProgram(
                program.file(),
                program.precision(),
                new StepRewriter(rule).definition(program.main()),
                List.of(),
                program.parameters(),
                List.of(),
                List.of(),
                List.of(),
                program.inputs());
    }

    private Definition definition(Definition old) {
        if (!done.containsKey(old)) {
            List<Step> body = steps(old.body());
            done.put(
                    old,
                    new Definition(
                            old.name(),
                            old.sizeParameters(),
                            old.parameters(),
                            body,
                            old.sizeResults(),
                            old.results(),
                            old.span()));
        }
        return done.get(old);
    }

    private List<Step> steps(List<Step> old) {
        List<Step> out = new ArrayList<>();
        old.forEach(step -> rule.rewrite(inside(step), new Emitter(out, step.span())));
        return out;
    }

    private Step.Block block(Step.Block old) {
        return new Step.Block(steps(old.steps()), old.yields());
    }

    private Step inside(Step step) {
        return switch (step) {
            case Step.Loop(var counter, var count, var counting, var carries, var body, var span) ->
                new Step.Loop(counter, count, counting, carries, steps(body), span);
            case Step.If(var condition, var then, var otherwise, var results, var sizes, var span) ->
                new Step.If(condition, block(then), block(otherwise), results, sizes, span);
            case Step.Returning(var body, var results, var sizes, var span) ->
                new Step.Returning(steps(body), results, sizes, span);
            case Step.Mapping(var count, var inputs, var rows, var body, var results, var sizes, var span) ->
                new Step.Mapping(count, inputs, rows, block(body), results, sizes, span);
            case Step.Call(var callee, var sizes, var arguments, var sizeResults, var results, var span) ->
                new Step.Call(definition(callee), sizes, arguments, sizeResults, results, span);
            default -> {
                checkArgument(step.blocks().isEmpty(), "the blocks of %s are not rewritten", step);
                yield step;
            }
        };
    }
}
