package org.mg.codegen.backend.gpu;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * Multiplies with a GPU's plain arithmetic. A slice goes through registers into one of two buffers while the other is read. A
 * thread's rows are adjacent, so that it reads 16 bytes of them at once. Its columns alternate with those of its neighbours, so
 * that their reads fall into different banks, and their writes coalesce.
 *
 * <p>In f32, reading shared memory would then take longer than the arithmetic. So a deep product, which writes little for what it
 * computes, takes its columns in runs of 16 bytes too.
 */
record MultiplyAddLoop(int height, int width, boolean fuses, ElementType element, boolean isDeep)
        implements ProductLoop {
    static final long FEW_TERMS = 255;
    /** Half a warp, which is what shared memory serves at once. */
    private static final int THREADS_ACROSS = 16;

    private static final int MAX_ROWS_PER_THREAD = 8;
    private static final int WIDEST_LOAD = 16;

    private int threadsDown() {
        return Math.max(MAX_ROWS_PER_THREAD, height / MAX_ROWS_PER_THREAD);
    }

    private int perLoad() {
        return WIDEST_LOAD / element.bytes();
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
    public int buffers() {
        return 2;
    }

    /** The padding puts the terms of one point into different banks, and keeps each line aligned for the widest load. */
    @Override
    public int pitch(int tile) {
        return tile + perLoad();
    }

    @Override
    public Val address(Code code, Side side, Val slice, Val term, Val place) {
        int pitch = pitch(side.tile());
        Val start = code.element(side.memory(), code.mul(slice, Val.of((long) Panel.DEPTH * pitch)));
        return code.element(code.element(start, code.mul(term, Val.of(pitch))), place);
    }

    @Override
    public ThreadTile start(Threads threads) {
        Code code = threads.code();
        int down = height / threadsDown();
        int across = width / THREADS_ACROSS;
        int run = isDeep && element == ElementType.F32 && across >= perLoad() ? perLoad() : 1;
        int rowRun = Math.min(down, perLoad());
        return new ThreadTile(
                threads,
                new ThreadTile.Spread(
                        code.mul(code.div(threads.thread(), Val.of(THREADS_ACROSS)), Val.of(down)),
                        rowRun,
                        rowRun,
                        down),
                new ThreadTile.Spread(
                        code.mul(code.rem(threads.thread(), Val.of(THREADS_ACROSS)), Val.of(run)),
                        run,
                        run * THREADS_ACROSS,
                        across));
    }

    @Override
    public void multiply(ThreadTile tile, Side left, Side right, Slices slices, Code.Cell buffer) {
        Panel any = right.panel().orElseThrow();
        Code code = any.threads().code();
        List<Carrier> carriers = Stream.of(left, right)
                .flatMap(side -> side.panel().map(panel -> new Carrier(side, panel)).stream())
                .toList();
        Consumer<Val> fetch =
                term -> code.when(code.lt(term, slices.end()), () -> carriers.forEach(side -> side.fetch(term)));

        fetch.accept(slices.first());
        code.loop(slices.first(), slices.end(), slices.step(), first -> {
            carriers.forEach(side -> side.stash(buffer.get()));
            any.threads().barrier();
            // The next slice is on its way while this one is multiplied.
            fetch.accept(code.add(first, slices.step()));
            Val leftSlice = left.slice(code, slices, first, buffer.get());
            for (int term = 0; term < Panel.DEPTH && !any.terms().count().isAtMost(term); term++) {
                add(
                        code,
                        tile,
                        read(code, left, leftSlice, term, tile.rows()),
                        read(code, right, buffer.get(), term, tile.columns()));
            }
            buffer.set(code.apply(Opcode.XOR, buffer.get(), Val.of(1)));
        });
    }

    /** A thread's elements for one term. */
    private List<Val> read(Code code, Side side, Val slice, int term, ThreadTile.Spread places) {
        Val first = address(code, side, slice, Val.of(0), places.first());
        List<Val> elements = new ArrayList<>();
        for (long runs = 0; elements.size() < places.count(); runs++) {
            Val address = code.element(first, (long) term * pitch(side.tile()) + runs * places.step());
            if (places.run() == 1) {
                elements.add(code.loadElement(address));
            } else {
                Val run = code.compute(Opcode.ALIGNED_LOAD, code.real().times(places.run()), address);
                IntStream.range(0, places.run()).forEach(lane -> elements.add(code.lane(run, lane)));
            }
        }
        return elements;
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

    /** The registers through which one panel's slices go. */
    private final class Carrier {
        private final Side side;
        private final Panel panel;
        private final Code code;
        private final List<Code.Cell> carried;

        Carrier(Side side, Panel panel) {
            this.side = side;
            this.panel = panel;
            this.code = panel.threads().code();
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
                    (share, value) ->
                            code.store(value.get(), address(code, side, buffer, share.term(), share.place())));
        }
    }
}
