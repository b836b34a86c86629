package org.mg.simulator.isa;

import java.util.ArrayList;
import java.util.List;
import org.mg.simulator.machine.Action;
import org.mg.simulator.ptx.PtxModule;
import org.mg.simulator.ptx.PtxModule.Function;
import org.mg.simulator.ptx.PtxOperand;
import org.mg.simulator.ptx.Statement.Variable;

/** A direct call, with the copies that pass its arguments in and its results out. */
record Call(Function callee, Action passArguments, Action passResults) {
    static Call decode(Operands operands, PtxModule module) {
        List<PtxOperand> parts = new ArrayList<>(operands.instruction().operands());
        List<PtxOperand> results = takeList(parts);
        Function callee = parts.isEmpty() ? null : module.functions().get(operands.name(parts.removeFirst()));
        List<PtxOperand> arguments = takeList(parts);
        if (callee == null || callee.isKernel() || !parts.isEmpty()) {
            throw operands.refusal("only a .func that this module defines can be called, and only by its name");
        }
        return new Call(
                callee,
                copies(operands, callee.parameters(), parameters(operands, arguments)),
                copies(operands, parameters(operands, results), callee.results()));
    }

    private static List<PtxOperand> takeList(List<PtxOperand> parts) {
        if (!parts.isEmpty() && parts.getFirst() instanceof PtxOperand.Group list) {
            parts.removeFirst();
            return list.items();
        }
        return List.of();
    }

    private static List<Variable> parameters(Operands operands, List<PtxOperand> names) {
        return names.stream()
                .map(name -> operands.parameter(name)
                        .filter(parameter -> !operands.storage().isKernelParameter(parameter))
                        .orElseThrow(() -> operands.refusal("arguments and results must be .param variables")))
                .toList();
    }

    private static Action copies(Operands operands, List<Variable> to, List<Variable> from) {
        if (!sizes(to).equals(sizes(from))) {
            throw operands.refusal("the arguments or results do not match the function's");
        }
        Storage storage = operands.storage();
        return Action.each(
                to.size(),
                index -> Action.each(
                        (int) Math.ceilDiv(to.get(index).bytes(), 8),
                        word -> LaneOperation.COPY.of(
                                storage.word(to.get(index), word), storage.word(from.get(index), word))));
    }

    private static List<Long> sizes(List<Variable> parameters) {
        return parameters.stream().map(Variable::bytes).toList();
    }
}
