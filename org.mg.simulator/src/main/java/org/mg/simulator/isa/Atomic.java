package org.mg.simulator.isa;

import java.util.List;
import org.mg.simulator.isa.LaneLoop.Scalar;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;

/** {@code atom} and {@code red}. They never race with each other, and they order no other access. */
final class Atomic extends MemoryAccess {
    /** An atomic operation. Its function computes the new value from the old one and the instruction's operands. */
    private record Update(String name, PtxType type, Scalar function) {
        int operands() {
            return name.equals("cas") ? 2 : 1;
        }
    }

    private final Scalar function;
    private final Register result;
    private final Source first;
    private final Source second;
    private long[] results = {};
    private long[] firsts = {};
    private long[] seconds = {};

    private Atomic(Update update, Space space, Operands operands, int addressIndex) {
        super(operands.pointer(addressIndex, space), Direction.UPDATE, update.type, 1);
        this.function = update.function;
        this.result = addressIndex == 0 ? operands.temporary() : operands.register(0);
        this.first = operands.source(addressIndex + 1, update.type);
        this.second = operands.source(addressIndex + update.operands(), update.type);
    }

    private static Atomic of(Update update, Space space, Operands operands, int addressIndex) {
        operands.requireCount(addressIndex + 1 + update.operands());
        return new Atomic(update, space, operands, addressIndex);
    }

    static void define(InstructionSet set) {
        for (PtxType t : PtxType.all("u32", "s32", "u64")) {
            define(set, new Update("add", t, (old, b, _) -> old + b));
        }
        define(
                set,
                new Update(
                        "add",
                        PtxType.F64,
                        (old, b, _) -> PtxType.F64.raw(PtxType.F64.real(old) + PtxType.F64.real(b))));
        for (PtxType t : PtxType.all("u32", "s32", "u64", "s64")) {
            define(set, new Update("min", t, (old, b, _) -> t.compare(old, b) <= 0 ? old : b));
            define(set, new Update("max", t, (old, b, _) -> t.compare(old, b) >= 0 ? old : b));
        }
        for (PtxType t : PtxType.all("b32", "b64")) {
            define(set, new Update("and", t, (old, b, _) -> old & b));
            define(set, new Update("or", t, (old, b, _) -> old | b));
            define(set, new Update("xor", t, (old, b, _) -> old ^ b));
            define(set, new Update("exch", t, (_, b, _) -> b));
            define(set, new Update("cas", t, (old, b, c) -> t.compare(old, b) == 0 ? c : old));
        }
    }

    private static void define(InstructionSet set, Update update) {
        for (Space space : List.of(Space.GENERIC, Space.GLOBAL, Space.SHARED)) {
            String suffix = (space == Space.GENERIC ? "" : "." + space) + "." + update.name + "." + update.type;
            set.define("atom" + suffix, operands -> of(update, space, operands, 1));
            if (!update.name.equals("exch") && !update.name.equals("cas")) {
                set.define("red" + suffix, operands -> of(update, space, operands, 0));
            }
        }
    }

    @Override
    void prepare(Warp warp) {
        results = result.values(warp);
        firsts = first.values(warp);
        seconds = second.values(warp);
    }

    @Override
    void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp) {
        region.noteWrite(address, bytes, clock, stamp);
        int thread = Clock.threadOf(stamp);
        long old = region.get(address, thread);
        region.set(address, thread, bytes, function.apply(old, firsts[lane], seconds[lane]));
        results[lane] = old;
    }
}
