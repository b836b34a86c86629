package org.mg.simulator.isa;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mg.simulator.machine.Action;
import org.mg.simulator.machine.PendingCopies;
import org.mg.simulator.machine.Source;
import org.mg.simulator.machine.Warp;
import org.mg.simulator.memory.Clock;
import org.mg.simulator.memory.MemoryRegion;
import org.mg.simulator.ptx.PtxOperand;
import org.mg.simulator.ptx.PtxType;
import org.mg.simulator.ptx.Space;

/**
 * {@code cp.async}, and the instructions that wait for it. The bytes move at once, but any access to them before their
 * thread has waited is a race.
 */
final class AsyncCopy {
    private static final int WORD = 4;

    private AsyncCopy() {}

    static void define(InstructionSet set) {
        for (String cache : List.of("ca", "cg")) {
            for (String prefetch : List.of("", ".L2::64B", ".L2::128B", ".L2::256B")) {
                set.define("cp.async." + cache + ".shared.global" + prefetch, AsyncCopy::copy);
            }
        }
        Action commit = (warp, lanes) -> warp.copies().commit(lanes);
        set.define("cp.async.commit_group", _ -> commit);
        set.define(
                "cp.async.wait_all",
                _ -> commit.then((warp, lanes) -> warp.copies().await(lanes, 0)));
        set.define("cp.async.wait_group", operands -> {
            operands.requireCount(1);
            int allowed = constant(operands, 0);
            return (warp, lanes) -> warp.copies().await(lanes, allowed);
        });
    }

    private static int constant(Operands operands, int index) {
        operands.requireConstant(index);
        return (int) ((PtxOperand.Literal) operands.at(index)).as(PtxType.U32);
    }

    /** A fourth operand says how many bytes to read: all, or none, to fill with zeros. */
    private static Action copy(Operands operands) {
        boolean mayFill = operands.instruction().operands().size() > 3;
        operands.requireCount(mayFill ? 4 : 3);
        int bytes = constant(operands, 2);
        if (bytes != 16 && (operands.instruction().mnemonic().contains(".cg") || (bytes != 4 && bytes != 8))) {
            throw operands.refusal("it cannot copy " + bytes + " bytes");
        }
        Source wanted = operands.source(mayFill ? 3 : 2, PtxType.U32);
        PtxType piece = bytes == WORD ? PtxType.B32 : PtxType.B64;
        long[][] carried = new long[bytes / piece.bytes()][Warp.SIZE];
        Action read = new Read(operands.pointer(1, Space.GLOBAL), piece, carried);
        Action write = new Write(operands.pointer(0, Space.SHARED), piece, carried);
        return (warp, lanes) -> {
            int readers = 0;
            for (int rest = lanes; rest != 0; rest &= rest - 1) {
                long count = PtxType.U32.value(wanted.values(warp)[Integer.numberOfTrailingZeros(rest)]);
                if (count != 0 && count != bytes) {
                    throw operands.refusal("reading a part of the bytes is not simulated");
                }
                readers |= count == 0 ? 0 : Integer.lowestOneBit(rest);
            }
            for (long[] values : carried) {
                Arrays.fill(values, 0);
            }
            if (readers != 0) {
                read.run(warp, readers);
            }
            write.run(warp, lanes);
        };
    }

    private static final class Read extends MemoryAccess {
        private final long[][] carried;

        Read(Pointer pointer, PtxType piece, long[][] carried) {
            super(pointer, Direction.READ, piece, carried.length);
            this.carried = carried;
        }

        @Override
        void prepare(Warp warp) {}

        @Override
        void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp) {
            region.noteRead(address, bytes, clock, stamp, true);
            for (int i = 0; i < count; i++) {
                carried[i][lane] = region.get(address + (long) i * type.bytes(), 0);
            }
        }
    }

    private static final class Write extends MemoryAccess {
        private final long[][] carried;
        private @Nullable PendingCopies pending;

        Write(Pointer pointer, PtxType piece, long[][] carried) {
            super(pointer, Direction.WRITE, piece, carried.length);
            this.carried = carried;
        }

        @Override
        void prepare(Warp warp) {
            pending = warp.copies();
        }

        @Override
        void touch(MemoryRegion region, long address, int lane, Clock clock, long stamp) {
            region.beginCopy(address, bytes, clock, stamp);
            requireNonNull(pending).add(lane, region, address, bytes, stamp);
            for (int i = 0; i < count; i++) {
                region.set(address + (long) i * type.bytes(), 0, type.bytes(), carried[i][lane]);
            }
        }
    }
}
