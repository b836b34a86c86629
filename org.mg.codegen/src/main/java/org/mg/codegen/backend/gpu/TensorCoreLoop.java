package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.shape.ElementType;

/**
 * Multiplies on tensor cores, in f64 or TF32. {@code cp.async} fills two buffers of shared memory while a third is read. Each warp takes a
 * block of the tile, in {@code mma} instructions of 8 or 16 rows, 8 columns and 4 terms.
 *
 * <p>In those, the four lanes of a <em>quad</em> hold the four terms of one row and of one column, and two totals each of that row.
 */
record TensorCoreLoop(int height, int width, int rowsPerInstruction) implements ProductLoop {
    /** Three buffers of the largest tile are just the 48 KB that a kernel gets without asking. */
    private static final int STAGES = 3;

    private static final int QUAD = 4;
    private static final int QUADS = Threads.WARP / QUAD;
    private static final int MAX_WARP_ROWS = 32;

    /** What shared memory serves at once. */
    private static final int BANK_BYTES = 128;

    private int warpRows() {
        return Math.clamp(height / 2, 16, MAX_WARP_ROWS);
    }

    private int warpColumns() {
        return width / 2;
    }

    @Override
    public int threads() {
        return height / warpRows() * (width / warpColumns()) * Threads.WARP;
    }

    @Override
    public String text() {
        return "on tensor cores, with %s x %s for each warp".formatted(warpRows(), warpColumns());
    }

    @Override
    public int buffers() {
        return STAGES;
    }

    @Override
    public int pitch(int tile) {
        return tile;
    }

    /**
     * The swizzle: each of the term's three bits flips some of the place's. The lanes that are served together then meet
     * different banks, whether they copy along terms or along places, or read four terms of their rows or of their columns.
     */
    @Override
    public Val address(Code code, Side side, Val slice, Val term, Val place) {
        List<Integer> flips = code.element() == ElementType.F64
                ? List.of(0b1000, 0b0110, 0b0010)
                : List.of(0b10000 % side.tile(), 0b1000, 0b0100);
        Val swizzled = place;
        for (int bit = 0; bit < flips.size(); bit++) {
            Val isSet = code.rem(code.div(term, Val.of(1L << bit)), Val.of(2));
            swizzled = code.apply(Opcode.XOR, swizzled, code.mul(isSet, Val.of(flips.get(bit))));
        }
        Val inSlice = code.element(side.memory(), code.add(code.mul(term, Val.of(side.tile())), swizzled));
        return code.element(inSlice, code.mul(slice, Val.of((long) Panel.DEPTH * side.tile())));
    }

    private static Val quad(Threads threads) {
        return threads.code().rem(threads.code().div(threads.thread(), Val.of(QUAD)), Val.of(QUADS));
    }

    private static Val member(Threads threads) {
        return threads.code().rem(threads.thread(), Val.of(QUAD));
    }

    private Val warpLeft(Threads threads) {
        Code code = threads.code();
        Val warp = code.div(threads.thread(), Val.of(Threads.WARP));
        return code.mul(code.rem(warp, Val.of(width / warpColumns())), Val.of(warpColumns()));
    }

    @Override
    public ThreadTile start(Threads threads) {
        Code code = threads.code();
        Val warpRow = code.div(threads.thread(), Val.of((long) Threads.WARP * width / warpColumns()));
        return new ThreadTile(
                threads,
                new ThreadTile.Spread(
                        code.add(code.mul(warpRow, Val.of(warpRows())), quad(threads)), 1, QUADS, warpRows() / QUADS),
                new ThreadTile.Spread(code.add(warpLeft(threads), member(threads)), 1, QUAD, warpColumns() / QUAD));
    }

    @Override
    public void multiply(ThreadTile tile, Side left, Side right, Slices slices, Code.Cell buffer) {
        Panel any = right.panel().orElseThrow();
        Threads threads = any.threads();
        Code code = threads.code();
        Val quad = quad(threads);
        Val member = member(threads);
        // An instruction's columns are dealt out as 0 4 1 5 2 6 3 7, so that a quad's totals are written side by side.
        Val column = code.add(
                warpLeft(threads),
                code.add(code.div(quad, Val.of(2)), code.mul(code.rem(quad, Val.of(2)), Val.of(QUAD))));
        BiConsumer<Val, Val> fetch = (first, ahead) -> {
            Val term = code.add(first, code.mul(ahead, slices.step()));
            Val stage = later(code, buffer.get(), code.resize(ahead, Type.I32));
            code.when(
                    code.lt(term, slices.end()),
                    () -> List.of(left, right)
                            .forEach(side -> side.panel().ifPresent(panel -> fetch(side, panel, term, stage))));
            code.call(Type.VOID, "llvm.nvvm.cp.async.commit.group");
        };

        code.loop(threads.value(SizeFormula.of(STAGES - 1)), ahead -> fetch.accept(slices.first(), ahead));
        code.loop(slices.first(), slices.end(), slices.step(), first -> {
            code.call(Type.VOID, "llvm.nvvm.cp.async.wait.group", new Val.Whole(STAGES - 2, Type.I32));
            threads.barrier();
            fetch.accept(first, Val.of(STAGES - 1));
            Val leftSlice = left.slice(code, slices, first, buffer.get());
            for (int term = 0; term < Panel.DEPTH && !any.terms().count().isAtMost(term); term += QUAD) {
                Val own = code.add(member, Val.of(term));
                add(
                        code,
                        tile,
                        read(
                                code,
                                place -> address(code, left, leftSlice, own, place),
                                tile.rows().first(),
                                warpRows() / QUADS),
                        read(
                                code,
                                place -> address(code, right, buffer.get(), own, place),
                                column,
                                warpColumns() / QUADS));
            }
            buffer.set(later(code, buffer.get(), Val.of(1)));
        });
    }

    /** What lies beyond the factor is not read, and becomes 0. */
    private void fetch(Side side, Panel panel, Val firstTerm, Val stage) {
        Code code = panel.threads().code();
        Val whole = new Val.Whole(code.element().bytes(), Type.I32);
        for (Panel.Share share : panel.shares()) {
            code.compute(
                    Opcode.ASYNC_COPY,
                    Type.VOID,
                    address(code, side, stage, share.term(), share.place()),
                    panel.address(share, firstTerm),
                    code.select(panel.has(share, firstTerm), whole, new Val.Whole(0, Type.I32)),
                    whole);
        }
    }

    /** A term's elements at a place, and at each eighth after it. The swizzle repeats with the banks. */
    private static List<Val> read(Code code, UnaryOperator<Val> address, Val place, int count) {
        long period = BANK_BYTES / code.element().bytes();
        return LongStream.range(0, count)
                .map(i -> i * QUADS)
                .mapToObj(distance -> code.loadElement(code.element(
                        address.apply(code.add(place, Val.of(distance % period))), distance - distance % period)))
                .map(value ->
                        code.element() == ElementType.F32 ? code.call(Type.I32, "llvm.nvvm.f2tf32.rna", value) : value)
                .toList();
    }

    private static Val later(Code code, Val stage, Val ahead) {
        Val sum = code.add(stage, ahead);
        return code.select(code.lt(sum, Val.of(STAGES)), sum, code.sub(sum, Val.of(STAGES)));
    }

    private void add(Code code, ThreadTile tile, List<Val> a, List<Val> b) {
        int together = rowsPerInstruction / QUADS;
        for (int i = 0; i < a.size(); i += together) {
            for (int j = 0; j < b.size(); j++) {
                List<Code.Cell> totals = new ArrayList<>();
                for (int row = i; row < i + together; row++) {
                    totals.addAll(List.of(tile.total(row, 2 * j), tile.total(row, 2 * j + 1)));
                }
                List<Val> operands = new ArrayList<>(a.subList(i, i + together));
                operands.add(b.get(j));
                totals.forEach(total -> operands.add(total.get()));
                Val sums = code.compute(
                        Opcode.MATRIX_MUL_ADD, code.real().times(totals.size()), operands.toArray(Val[]::new));
                IntStream.range(0, totals.size()).forEach(k -> totals.get(k).set(code.lane(sums, k)));
            }
        }
    }
}
