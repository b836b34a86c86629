package org.mg.simulator.isa;

import java.util.List;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.memory.KernelMemory;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;

/** {@code mov}, which also packs and unpacks vectors, and {@code cvta}. */
final class Moves {
    private static final LaneOperation SHIFT_DOWN = new LaneOperation((a, count, _) -> a >>> count);

    private Moves() {}

    static void define(InstructionSet set) {
        for (PtxType t : PtxType.all("pred", "u16", "u32", "u64", "s16", "s32", "s64", "f32", "f64")) {
            set.define("mov." + t, operands -> copy(operands, t));
        }
        for (PtxType t : PtxType.all("b16", "b32", "b64")) {
            set.define("mov." + t, operands -> moveBits(operands, t));
        }
        for (Space space : List.of(Space.GLOBAL, Space.CONST, Space.SHARED, Space.LOCAL)) {
            long window = KernelMemory.window(space);
            set.unary("cvta." + space, new PtxType('u', 64), (address, _, _) -> address + window);
            set.unary("cvta.to." + space, new PtxType('u', 64), (address, _, _) -> address - window);
        }
    }

    private static Action copy(Operands operands, PtxType t) {
        operands.requireCount(2);
        return LaneOperation.COPY.of(operands.register(0), operands.source(1, t));
    }

    private static Action moveBits(Operands operands, PtxType t) {
        operands.requireCount(2);
        int parts = Math.max(operands.width(0), operands.width(1));
        if (parts == 1) {
            return copy(operands, t);
        }
        if ((parts != 2 && parts != 4) || parts > t.bytes()) {
            throw operands.refusal("a " + t + " cannot have " + parts + " parts");
        }
        int bits = t.bits() / parts;
        if (operands.width(0) > 1) {
            List<Register> results = operands.registers(0, parts);
            Source whole = operands.source(1, t);
            return Action.each(
                    parts, part -> SHIFT_DOWN.of(results.get(part), whole, operands.constant((long) part * bits)));
        }
        List<Source> sources = operands.sources(1, parts, new PtxType('b', bits));
        Register whole = operands.register(0);
        return Action.each(
                parts, part -> BitOperations.insertion(operands, whole, sources.get(part), part * bits, bits));
    }
}
