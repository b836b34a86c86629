package org.mg.simulator.isa;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;

/**
 * {@code ld} and {@code st}. Cache hints and {@code .volatile} are ignored, so a race between volatile accesses is
 * still reported.
 */
record Transfer(boolean loads, Space space, boolean coherent, int count, PtxType type) implements Semantics {
    private static final Pattern SYNTAX = Pattern.compile("(?<op>ld|st)(?:\\.volatile|\\.weak)?"
            + "(?:\\.(?<space>param|local|shared|const|global))?(?:\\.(?:ca|cg|cs|lu|cv|wb|wt))?(?<nc>\\.nc)?"
            + "(?:\\.v(?<count>[24]))?\\.(?<type>[bus](?:8|16|32|64)|f32|f64)");
    private static final int WIDEST_BYTES = 16;

    static Optional<Semantics> parse(String mnemonic) {
        Matcher parts = SYNTAX.matcher(mnemonic);
        if (!parts.matches()) {
            return Optional.empty();
        }
        Transfer transfer = new Transfer(
                parts.group("op").equals("ld"),
                parts.group("space") == null ? Space.GENERIC : Space.named(parts.group("space")),
                parts.group("nc") == null,
                parts.group("count") == null ? 1 : Integer.parseInt(parts.group("count")),
                PtxType.named(parts.group("type")).orElseThrow());
        return transfer.exists() ? Optional.of(transfer) : Optional.empty();
    }

    private boolean exists() {
        return count * type.bytes() <= WIDEST_BYTES
                && (coherent || (loads && space == Space.GLOBAL))
                && (loads || space != Space.CONST);
    }

    @Override
    public Action decode(Operands operands) {
        operands.requireCount(2);
        if (space == Space.PARAM) {
            Optional<Action> direct = ParameterAccess.decode(this, operands);
            if (direct.isPresent()) {
                return direct.get();
            }
        }
        return loads
                ? new Load(operands.pointer(1, space), this, operands.registers(0, count))
                : new Store(operands.pointer(0, space), this, operands.sources(1, count, type));
    }

    /** An access that moves each lane's values between memory and its operands. */
    private abstract static class Move extends MemoryAccess {
        final long[][] values;
        private final Source[] operands;

        Move(Pointer pointer, Direction direction, PtxType type, List<? extends Source> operands) {
            super(pointer, direction, type, operands.size());
            this.operands = operands.toArray(Source[]::new);
            this.values = new long[count][];
        }

        @Override
        final void prepare(Warp warp) {
            for (int index = 0; index < count; index++) {
                values[index] = operands[index].values(warp);
            }
        }
    }

    private static final class Load extends Move {
        private final boolean coherent;

        Load(Pointer pointer, Transfer transfer, List<Register> results) {
            super(pointer, Direction.READ, transfer.type, results);
            this.coherent = transfer.coherent;
        }

        @Override
        void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp) {
            region.noteRead(address, bytes, clock, stamp, coherent);
            int thread = Clock.threadOf(stamp);
            values[0][lane] = type.value(region.get(address, thread));
            for (int index = 1; index < count; index++) {
                values[index][lane] = type.value(region.get(address + (long) index * type.bytes(), thread));
            }
        }
    }

    private static final class Store extends Move {
        Store(Pointer pointer, Transfer transfer, List<Source> sources) {
            super(pointer, Direction.WRITE, transfer.type, sources);
        }

        @Override
        void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp) {
            region.noteWrite(address, bytes, clock, stamp);
            int size = type.bytes();
            for (int index = 0; index < count; index++) {
                region.set(address + (long) index * size, Clock.threadOf(stamp), size, values[index][lane]);
            }
        }
    }
}
