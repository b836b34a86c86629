package org.mg.codegen.ir;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.mg.dsl.util.Each;

/**
 * Structured ops that run as one pass over memory.
 *
 * @param shared how many leading parallel loops the stages have in common; for each point of those, the stages run
 *     one after another. A lone stage shares none.
 */
public record Kernel(List<Generic> stages, int shared) implements OpKind {
    public static Op of(Generic stage) {
        return new Op(
                new Kernel(List.of(stage), 0), List.copyOf(stage.inputs()), List.of(stage.result()), stage.span());
    }

    public static Op of(List<Generic> stages, int shared, Predicate<Tensor> isResult) {
        List<Tensor> written = Each.map(stages, Generic::result);
        List<Tensor> operands = stages.stream()
                .flatMap(stage -> stage.inputs().stream())
                .filter(tensor -> !written.contains(tensor))
                .distinct()
                .toList();
        return new Op(
                new Kernel(stages, shared),
                operands,
                written.stream().filter(isResult).toList(),
                stages.getLast().span());
    }

    /** The stages that start from another tensor's elements. */
    public List<Generic> updates() {
        return stages.stream().filter(stage -> stage.destination().isPresent()).toList();
    }

    /** The op's structured op, if it is a kernel of one. */
    public static Optional<Generic> loneStage(Op op) {
        return op.kind() instanceof Kernel kernel && kernel.stages.size() == 1
                ? Optional.of(kernel.stages.getFirst())
                : Optional.empty();
    }
}
