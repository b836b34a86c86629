package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/**
 * What a kernel's code can ask of the GPU. Grids and blocks have one dimension.
 *
 * @param index the type of indices into tensors; those within a block always have 32 bits
 * @param thread this thread's number in its block
 */
record Threads(Frame frame, Type index, int perBlock, Val thread) {
    static final int WARP = 32;

    /** The usual size of a block. */
    static final int BLOCK = 256;

    /** Enough to fill any GPU many times over. With more work, each block takes several turns. */
    static final long MAX_BLOCKS = 1 << 16;

    static Threads of(Frame frame, Type index, GridKernel pass) {
        Val residentBlocks = Val.of(pass.needsRegisters() ? 1 : 0);
        Val thread = frame.code().compute(Opcode.THREAD, Type.I32, Val.of(pass.threads()), residentBlocks);
        return new Threads(frame, index, pass.threads(), thread);
    }

    Code code() {
        return frame.code();
    }

    Val value(SizeFormula amount) {
        return asIndex(amount.in(frame));
    }

    /** Shares numbered items out among the grid's threads, neighbours to neighbours. */
    void eachThread(SizeFormula items, Consumer<Val> body) {
        Code code = code();
        if (items.is(perBlock)) {
            body.accept(asIndex(thread));
        } else {
            Val first = code.add(code.mul(special("ctaid"), Val.of(perBlock)), thread);
            code.loop(first, value(items), code.mul(special("nctaid"), Val.of(perBlock)), body);
        }
    }

    /** Shares numbered jobs out among the grid's blocks. All the threads of a block stay together. */
    void eachBlock(SizeFormula jobs, Consumer<Val> body) {
        if (takeTurns(jobs)) {
            code().loop(special("ctaid"), value(jobs), special("nctaid"), body);
        } else if (!jobs.is(0)) {
            body.accept(jobs.is(1) ? asIndex(Val.of(0)) : special("ctaid"));
        }
    }

    /** Whether a block may get more than one of so many jobs. */
    static boolean takeTurns(SizeFormula jobs) {
        return !jobs.isAtMost(MAX_BLOCKS);
    }

    /** The digits of a number whose places have these sizes. */
    List<Val> digits(Val number, List<SizeFormula> sizes) {
        List<Val> digits = new ArrayList<>(Collections.nCopies(sizes.size(), asIndex(Val.of(0))));
        Val rest = number;
        for (int place = sizes.size() - 1; place >= 0; place--) {
            if (sizes.subList(0, place).stream().allMatch(size -> size.is(1))) {
                digits.set(place, rest);
                break;
            }
            Val size = value(sizes.get(place));
            digits.set(place, code().apply(Opcode.UNSIGNED_REM, rest, size));
            rest = code().apply(Opcode.UNSIGNED_DIV, rest, size);
        }
        return digits;
    }

    /** Whether a position in a tile is within the extent. Tiles that fit it exactly need no test. */
    Val isInside(Val position, SizeFormula extent, int tile) {
        boolean fits = extent.fixed().isPresent() && extent.fixed().getAsLong() % tile == 0;
        return fits ? Val.of(true) : code().lt(position, value(extent));
    }

    /** What {@code read} gives if the condition holds. Otherwise it does not run, and this is 0. */
    Val readIf(Val condition, Supplier<Val> read) {
        if (condition.equals(Val.of(true))) {
            return read.get();
        }
        Code.Cell value = code().cell(code().real(0));
        code().when(condition, () -> value.set(read.get()));
        return value.get();
    }

    Val sharedMemory(int words) {
        return code().compute(Opcode.SHARED, Type.POINTER, Val.of(words), code().real(0));
    }

    /** Waits for every thread of the block. */
    void barrier() {
        code().call(Type.VOID, "llvm.nvvm.barrier0");
    }

    /** The float of the lane whose number differs from this one's in the bits of {@code distance}. */
    Val exchange(Val value, int distance) {
        Code code = code();
        UnaryOperator<Val> word = own -> code.call(
                Type.I32,
                "llvm.nvvm.shfl.sync.bfly.i32",
                new Val.Whole(-1, Type.I32),
                own,
                new Val.Whole(distance, Type.I32),
                new Val.Whole(WARP - 1, Type.I32));
        int count = code.real().bytes() / Type.I32.bytes();
        Val words = code.compute(Opcode.REINTERPRET, Type.I32.times(count), value);
        return code.compute(Opcode.REINTERPRET, code.real(), code.vector(count, i -> word.apply(code.lane(words, i))));
    }

    private Val special(String register) {
        return asIndex(code().call(Type.I32, "llvm.nvvm.read.ptx.sreg." + register + ".x"));
    }

    private Val asIndex(Val whole) {
        return code().resize(whole, index);
    }
}
