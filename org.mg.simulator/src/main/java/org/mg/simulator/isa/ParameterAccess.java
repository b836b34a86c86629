package org.mg.simulator.isa;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Source.Register;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxOperand;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Statement.Variable;

/** Loads and stores of a parameter by its name, which are checked once, while decoding. */
record ParameterAccess(Operands operands, PtxType type, Variable parameter, long offset) {
    /**
     * Extracts and sign-extends a bit field. Its operands are the word, the number of bits above the field, and the
     * number of bits outside the field.
     */
    private static final LaneOperation SIGNED_FIELD =
            new LaneOperation((word, above, spare) -> (word << above) >> spare);

    private static final LaneOperation UNSIGNED_FIELD =
            new LaneOperation((word, above, spare) -> (word << above) >>> spare);

    /** Empty if the address is computed. */
    static Optional<Action> decode(Transfer transfer, Operands operands) {
        PtxOperand.Address address = operands.address(transfer.loads() ? 1 : 0);
        return operands.parameter(address.base())
                .map(parameter -> new ParameterAccess(operands, transfer.type(), parameter, address.offset())
                        .action(transfer.loads(), transfer.count()));
    }

    private Action action(boolean loads, int count) {
        long bytes = (long) count * type.bytes();
        if (offset < 0 || offset > parameter.bytes() - bytes || offset % bytes != 0) {
            throw operands.refusal("the access is misaligned, or outside " + parameter.name());
        }
        boolean ofKernel = operands.storage().isKernelParameter(parameter);
        if (loads) {
            List<Register> results = operands.registers(0, count);
            return Action.each(count, i -> ofKernel ? broadcast(results.get(i), i) : extract(results.get(i), i));
        }
        if (ofKernel) {
            throw operands.refusal("a kernel's parameter cannot be written");
        }
        List<Source> sources = operands.sources(1, count, type);
        return Action.each(
                count, i -> BitOperations.insertion(operands, word(i), sources.get(i), start(i), type.bits()));
    }

    private Action broadcast(Register result, int element) {
        MemoryRegion region = operands.storage().region(parameter);
        long address = region.start() + offsetOf(element);
        return (warp, lanes) -> {
            long value = type.value(region.get(address, 0));
            long[] values = result.values(warp);
            if (lanes == Warp.ALL) {
                Arrays.fill(values, value);
                return;
            }
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                values[Integer.numberOfTrailingZeros(rest)] = value;
            }
        };
    }

    private Action extract(Register result, int element) {
        long spare = 64L - type.bits();
        return (type.isSigned() ? SIGNED_FIELD : UNSIGNED_FIELD)
                .of(result, word(element), operands.constant(spare - start(element)), operands.constant(spare));
    }

    private Register word(int element) {
        return operands.storage().word(parameter, offsetOf(element) / 8);
    }

    private int start(int element) {
        return (int) (offsetOf(element) % 8 * 8);
    }

    private long offsetOf(int element) {
        return offset + (long) element * type.bytes();
    }
}
