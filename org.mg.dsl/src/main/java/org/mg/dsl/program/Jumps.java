package org.mg.dsl.program;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;

/** What {@code break}, {@code continue} and {@code return} do to the order of steps. */
public final class Jumps {
    private Jumps() {}

    /** The jumps that leave these steps, in the order of the text. */
    public static List<Step.Jump> outOf(List<Step> steps) {
        List<Step.Jump> found = new ArrayList<>();
        collect(steps, false, found);
        return found;
    }

    private static void collect(List<Step> steps, boolean inLoop, List<Step.Jump> found) {
        for (Step step : steps) {
            switch (step) {
                case Step.Jump jump when !inLoop || jump.kind() == Step.Jump.Kind.RETURN -> found.add(jump);
                case Step.If _, Step.Loop _ ->
                    step.blocks().forEach(block -> collect(block, inLoop || step instanceof Step.Loop, found));
                default -> {}
            }
        }
    }

    public static boolean mayLeave(Step step) {
        return step instanceof Step.Jump
                || (!step.blocks().isEmpty() && !outOf(List.of(step)).isEmpty());
    }

    /** Whether a run can get past the last of the steps. No step follows one that it cannot get past. */
    public static boolean reachesEnd(List<Step> steps) {
        return steps.isEmpty()
                || switch (steps.getLast()) {
                    case Step.Jump _ -> false;
                    case Step.If choice -> Each.any(choice.blocks(), Jumps::reachesEnd);
                    case Step.Loop loop ->
                        loop.count().isPresent()
                                || Each.any(outOf(loop.body()), jump -> jump.kind() == Step.Jump.Kind.BREAK);
                    default -> true;
                };
    }

    /** Whether the loop runs as often as its count says. */
    public static boolean isCounted(Step.Loop loop) {
        return loop.count().isPresent()
                && outOf(loop.body()).stream().allMatch(jump -> jump.kind() == Step.Jump.Kind.CONTINUE);
    }

    /** The steps that run whatever any condition turns out to be, given which counted loops do. */
    public static Stream<Step> unconditional(List<Step> steps, Predicate<Step.Loop> runs) {
        return steps.stream()
                .takeWhile(step -> !mayLeave(step))
                .flatMap(step -> step instanceof Step.Loop loop && isCounted(loop) && runs.test(loop)
                        ? unconditional(loop.body(), runs)
                        : Stream.of(step));
    }
}
