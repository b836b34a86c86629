package org.mg.codegen.backend.gpu;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * Multiplies with a GPU's plain arithmetic. A slice goes through registers into one of two buffers while the other is read. A
 * thread's rows are adjacent, so that it reads them in pairs. Its columns alternate with those of its neighbours, so
 * that their reads fall into different banks, and their writes coalesce.
 */
record MultiplyAddLoop(int height, int width, boolean fuses) implements ProductLoop {
    /** Half a warp, which is what shared memory serves at once. */
    private static final int THREADS_ACROSS = 16;

    private static final int MAX_ROWS_PER_THREAD = 8;

    /** Puts the terms of one point into different banks, and keeps each line aligned for loads of two elements. */
    private static final int PADDING = 2;

    private int threadsDown() {
        return Math.max(MAX_ROWS_PER_THREAD, height / MAX_ROWS_PER_THREAD);
    }

    @Override
    public int threads() {
        return threadsDown() * THREADS_ACROSS;
    }

    @Override
    public String text() {
        return "with %s x %s for each thread".formatted(height / threadsDown(), width / THREADS_ACROSS);
    }

    @Override
    public ThreadTile multiply(Panel left, Panel right, Slices slices, Code.Cell buffer) {
        Threads threads = left.threads();
        Code code = threads.code();
        int down = height / threadsDown();
        var rows = new ThreadTile.Spread(
                code.mul(code.div(threads.thread(), Val.of(THREADS_ACROSS)), Val.of(down)), 1, down);
        var columns = new ThreadTile.Spread(
                code.rem(threads.thread(), Val.of(THREADS_ACROSS)), THREADS_ACROSS, width / THREADS_ACROSS);
        ThreadTile tile = new ThreadTile(threads, rows, columns);
        List<Buffers> sides = List.of(new Buffers(left), new Buffers(right));
        Consumer<Val> fetch =
                term -> code.when(code.lt(term, slices.end()), () -> sides.forEach(side -> side.fetch(term)));

        fetch.accept(slices.first());
        code.loop(slices.first(), slices.end(), slices.step(), first -> {
            sides.forEach(side -> side.stash(buffer.get()));
            threads.barrier();
            // The next slice is on its way while this one is multiplied.
            fetch.accept(code.add(first, slices.step()));
            for (int term = 0; term < Panel.DEPTH && !left.terms().count().isAtMost(term); term++) {
                add(
                        code,
                        tile,
                        sides.getFirst().read(buffer.get(), term, rows),
                        sides.getLast().read(buffer.get(), term, columns));
            }
            buffer.set(code.apply(Opcode.XOR, buffer.get(), Val.of(1)));
        });
        return tile;
    }

    private void add(Code code, ThreadTile tile, List<Val> a, List<Val> b) {
        for (int i = 0; i < a.size(); i++) {
            for (int j = 0; j < b.size(); j++) {
                Code.Cell total = tile.total(i, j);
                total.set(
                        fuses
                                ? code.apply(Opcode.MUL_ADD, a.get(i), b.get(j), total.get())
                                : code.add(total.get(), code.mul(a.get(i), b.get(j))));
            }
        }
    }

    /** The way of one panel's slices. */
    private static final class Buffers {
        private final Panel panel;
        private final Code code;
        private final int pitch;
        private final Val memory;
        private final List<Code.Cell> carried;

        Buffers(Panel panel) {
            this.panel = panel;
            this.code = panel.threads().code();
            this.pitch = panel.factor().tile() + PADDING;
            this.memory = panel.threads().sharedMemory(2 * Panel.DEPTH * pitch);
            this.carried = Each.map(panel.shares(), _ -> code.cell(code.real(0)));
        }

        /** Reads the slice that starts at this term into registers. What lies beyond the factor is 0. */
        void fetch(Val firstTerm) {
            Streams.forEachPair(
                    panel.shares().stream(),
                    carried.stream(),
                    (share, value) -> value.set(panel.threads()
                            .readIf(
                                    panel.has(share, firstTerm),
                                    () -> code.loadElement(panel.address(share, firstTerm)))));
        }

        /** Moves the slice from registers into a buffer. */
        void stash(Val buffer) {
            Streams.forEachPair(
                    panel.shares().stream(),
                    carried.stream(),
                    (share, value) -> code.store(
                            value.get(),
                            code.element(
                                    code.element(start(buffer), code.mul(share.term(), Val.of(pitch))),
                                    share.place())));
        }

        /** A thread's elements for one term. */
        List<Val> read(Val buffer, int term, ThreadTile.Spread places) {
            Val first = code.element(start(buffer), places.first());
            List<Val> elements = new ArrayList<>();
            while (elements.size() < places.count()) {
                Val address = code.element(first, (long) term * pitch + (long) elements.size() * places.step());
                if (places.step() == 1) {
                    Val pair = code.compute(Opcode.ALIGNED_LOAD, code.real().times(2), address);
                    elements.addAll(List.of(code.lane(pair, 0), code.lane(pair, 1)));
                } else {
                    elements.add(code.loadElement(address));
                }
            }
            return elements;
        }

        private Val start(Val buffer) {
            return code.element(memory, code.mul(buffer, Val.of((long) Panel.DEPTH * pitch)));
        }
    }
}
