package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Gpu;

/**
 * Multiplies f64 on tensor cores. {@code cp.async} fills two buffers of shared memory while a third is read. Each warp takes a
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

    /** How many f64s fill the banks of shared memory. */
    private static final int BANKS = 16;

    static Optional<ProductLoop> on(Gpu gpu, int height, int width) {
        return gpu.computeCapability() < Gpu.SM_80.computeCapability()
                ? Optional.empty()
                : Optional.of(new TensorCoreLoop(
                        height, width, gpu.computeCapability() < Gpu.SM_90.computeCapability() ? 8 : 16));
    }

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
    public ThreadTile multiply(Panel left, Panel right, Slices slices, Code.Cell buffer) {
        Threads threads = left.threads();
        Code code = threads.code();
        Val warp = code.div(threads.thread(), Val.of(Threads.WARP));
        Val quad = code.rem(code.div(threads.thread(), Val.of(QUAD)), Val.of(QUADS));
        Val member = code.rem(threads.thread(), Val.of(QUAD));
        Val warpsAcross = Val.of(width / warpColumns());
        Val row = code.add(code.mul(code.div(warp, warpsAcross), Val.of(warpRows())), quad);
        Val warpLeft = code.mul(code.rem(warp, warpsAcross), Val.of(warpColumns()));
        // An instruction's columns are dealt out as 0 4 1 5 2 6 3 7, so that a quad's totals are written side by side.
        Val column = code.add(
                warpLeft, code.add(code.div(quad, Val.of(2)), code.mul(code.rem(quad, Val.of(2)), Val.of(QUAD))));
        ThreadTile tile = new ThreadTile(
                threads,
                new ThreadTile.Spread(row, QUADS, warpRows() / QUADS),
                new ThreadTile.Spread(code.add(warpLeft, member), QUAD, warpColumns() / QUAD));
        List<Stages> sides = List.of(new Stages(left), new Stages(right));
        BiConsumer<Val, Val> fetch = (first, ahead) -> {
            Val term = code.add(first, code.mul(ahead, slices.step()));
            Val stage = later(code, buffer.get(), code.resize(ahead, Type.I32));
            code.when(code.lt(term, slices.end()), () -> sides.forEach(side -> side.fetch(term, stage)));
            code.call(Type.VOID, "llvm.nvvm.cp.async.commit.group");
        };

        code.loop(threads.value(SizeFormula.of(STAGES - 1)), ahead -> fetch.accept(slices.first(), ahead));
        code.loop(slices.first(), slices.end(), slices.step(), first -> {
            code.call(Type.VOID, "llvm.nvvm.cp.async.wait.group", new Val.Whole(STAGES - 2, Type.I32));
            threads.barrier();
            fetch.accept(first, Val.of(STAGES - 1));
            for (int term = 0; term < Panel.DEPTH && !left.terms().count().isAtMost(term); term += QUAD) {
                Val own = code.add(member, Val.of(term));
                add(
                        code,
                        tile,
                        sides.getFirst().read(buffer.get(), own, row, warpRows() / QUADS),
                        sides.getLast().read(buffer.get(), own, column, warpColumns() / QUADS));
            }
            buffer.set(later(code, buffer.get(), Val.of(1)));
        });
        return tile;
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
                        Opcode.MATRIX_MUL_ADD, Type.F64.times(totals.size()), operands.toArray(Val[]::new));
                IntStream.range(0, totals.size()).forEach(k -> totals.get(k).set(code.lane(sums, k)));
            }
        }
    }

    /** One panel's buffers. Each has a line of the tile for each term. */
    private static final class Stages {
        private final Panel panel;
        private final Code code;
        private final int pitch;
        private final Val memory;

        Stages(Panel panel) {
            this.panel = panel;
            this.code = panel.threads().code();
            this.pitch = panel.factor().tile();
            this.memory = panel.threads().sharedMemory(STAGES * Panel.DEPTH * pitch);
        }

        /** What lies beyond the factor is not read, and becomes 0. */
        void fetch(Val firstTerm, Val stage) {
            for (Panel.Share share : panel.shares()) {
                Val bytes = code.select(
                        panel.has(share, firstTerm), new Val.Whole(Double.BYTES, Type.I32), new Val.Whole(0, Type.I32));
                code.compute(
                        Opcode.ASYNC_COPY,
                        Type.VOID,
                        address(stage, share.term(), share.place()),
                        panel.address(share, firstTerm),
                        bytes);
            }
        }

        /** A term's elements at a place, and at each eighth after it. */
        List<Val> read(Val stage, Val term, Val place, int count) {
            return IntStream.range(0, count)
                    .mapToObj(i -> code.loadElement(code.element(
                            address(stage, term, code.add(place, Val.of(i % 2 * (long) QUADS))), i / 2 * (long) BANKS)))
                    .toList();
        }

        /**
         * The swizzle: the three bits of the term flip bits 8, 6 and 2 of the place. Half a warp then meets 16 different banks,
         * whether it copies along terms or along places, or reads four terms of four rows or of four columns.
         */
        private Val address(Val stage, Val term, Val place) {
            Val swizzled = place;
            int bit = 1;
            for (int flipped : List.of(0b1000, 0b0110, 0b0010)) {
                Val isSet = code.rem(code.div(term, Val.of(bit)), Val.of(2));
                swizzled = code.apply(Opcode.XOR, swizzled, code.mul(isSet, Val.of(flipped)));
                bit *= 2;
            }
            Val inStage = code.element(memory, code.add(code.mul(term, Val.of(pitch)), swizzled));
            return code.element(inStage, code.mul(stage, Val.of((long) Panel.DEPTH * pitch)));
        }
    }
}
