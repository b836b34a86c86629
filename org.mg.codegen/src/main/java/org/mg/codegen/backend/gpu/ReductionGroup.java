package org.mg.codegen.backend.gpu;

import static org.mg.codegen.backend.gpu.Threads.BLOCK;
import static org.mg.codegen.backend.gpu.Threads.WARP;

import java.util.List;
import java.util.function.BinaryOperator;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * The threads that share one reduction: part of a warp, a warp or a thread block. They combine their values in a fixed
 * tree, so the order of a sum depends on the sizes alone.
 *
 * @param spacing from one member to the next, in threads. It and the size are powers of two.
 * @param threads in a block, which holds whole groups and whole warps
 */
record ReductionGroup(int size, int spacing, int threads) {
    /** Up to so many terms for each lane, a warp does better than a block, as it needs no barrier. */
    private static final int TERMS_PER_LANE = 8;

    static final int MAX_SIZE = 512;

    /** So few warps would leave most of a GPU idle. */
    private static final int FEW_ROWS = 64;

    /** Neighbouring threads take neighbouring terms. */
    static ReductionGroup alongRows(SizeFormula rows, SizeFormula length) {
        if (length.fixed().isEmpty()) {
            return adjacent(rows.isAtMost(FEW_ROWS) ? BLOCK : WARP, rows);
        }
        return adjacent(
                length.isAtMost((long) WARP * TERMS_PER_LANE)
                        ? length.powerOfTwoUpTo(WARP)
                        : length.divideUp(TERMS_PER_LANE).powerOfTwoUpTo(MAX_SIZE),
                rows);
    }

    /** Neighbouring threads take neighbouring results. */
    static ReductionGroup downColumns(SizeFormula columns, SizeFormula length) {
        int spacing = columns.powerOfTwoUpTo(WARP);
        return length.isAtMost(TERMS_PER_LANE) ? alone(columns) : new ReductionGroup(BLOCK / spacing, spacing, BLOCK);
    }

    /** One thread takes all the terms, in order. */
    static ReductionGroup alone(SizeFormula results) {
        return adjacent(1, results);
    }

    private static ReductionGroup adjacent(int size, SizeFormula groups) {
        int needed = groups.times(SizeFormula.of(size)).powerOfTwoUpTo(BLOCK);
        return new ReductionGroup(size, 1, size > WARP ? size : Math.max(WARP, needed));
    }

    String text() {
        return size == 1 ? "1 thread" : size + " threads";
    }

    int perBlock() {
        return threads / size;
    }

    /** Which of all the groups this thread is in, where its block has this number. */
    Val number(Threads block, Val blockNumber) {
        Code code = block.code();
        Val inBlock = spacing == 1 && perBlock() > 1
                ? code.div(block.thread(), Val.of(size))
                : code.rem(block.thread(), Val.of(spacing));
        return code.add(code.mul(blockNumber, Val.of(perBlock())), inBlock);
    }

    /** This thread's place in its group. */
    Val member(Threads block) {
        return block.code().rem(block.code().div(block.thread(), Val.of(spacing)), Val.of(size));
    }

    Val leads(Threads block) {
        return block.code().eq(member(block), Val.of(0));
    }

    /**
     * Terms from {@code first} on, a {@code step} apart. The members take those that follow each of them.
     *
     * @param most a bound on how many the group takes
     */
    record Terms(Val first, Val end, Val step, SizeFormula most) {}

    /** Reduces the terms, with {@code fold} giving the total after a term from the term's number and the total before. */
    Val reduce(Threads block, Reduction reduction, Terms terms, BinaryOperator<Val> fold) {
        Code code = block.code();
        RunningTotal total = new RunningTotal(code, reduction, this, terms.most);
        code.loop(
                code.add(terms.first, member(block)),
                terms.end,
                terms.step,
                term -> total.fold(before -> fold.apply(term, before)));
        return combine(block, reduction, total.get());
    }

    /** Gives each member the reduction of all the members' values. Every thread of the block must come here. */
    Val combine(Threads block, Reduction reduction, Val value) {
        BinaryOperator<Val> combiner = (a, b) -> block.frame().apply(reduction.combiner(), List.of(a, b));
        Val total = value;
        for (int distance = Math.min(WARP, size * spacing) / 2; distance >= spacing; distance /= 2) {
            total = combiner.apply(total, block.exchange(total, distance));
        }
        return size * spacing > WARP ? acrossWarps(block, combiner, total) : total;
    }

    private Val acrossWarps(Threads block, BinaryOperator<Val> combiner, Val ofWarp) {
        Code code = block.code();
        int warps = threads / WARP;
        Val slots = code.element(block.sharedMemory(warps * spacing), code.rem(block.thread(), Val.of(spacing)));
        Val warp = code.div(block.thread(), Val.of(WARP));
        code.when(
                code.lt(code.rem(block.thread(), Val.of(WARP)), Val.of(spacing)),
                () -> code.store(ofWarp, code.element(slots, code.mul(warp, Val.of(spacing)))));
        block.barrier();
        Val total = code.loadElement(slots);
        for (int other = 1; other < warps; other++) {
            total = combiner.apply(total, code.loadElement(code.element(slots, (long) other * spacing)));
        }
        // The block's next job writes the same slots.
        block.barrier();
        return total;
    }
}
