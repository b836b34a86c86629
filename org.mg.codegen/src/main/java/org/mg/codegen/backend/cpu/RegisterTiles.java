package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** The innermost part of a matrix product: a few rows of a times one packed panel of b, summed in registers. */
record RegisterTiles(ProductKernels kernels, int vectors) {
    /** A tile with fewer terms is over before a prefetch could help it. */
    private static final int MIN_TERMS_TO_PREFETCH = 64;

    /** The parameters of an {@code mgrt_tiles}, in their order. */
    private record Call(
            Val rows,
            Val panelCount,
            Val terms,
            Val a,
            Val aRows,
            Val aTerms,
            Val panels,
            Val c,
            Val cRows,
            Val lastLanes,
            Val adds,
            Val mends) {
        Call(Code code) {
            this(
                    code.parameter("rows", Type.I64),
                    code.parameter("panel_count", Type.I64),
                    code.parameter("terms", Type.I64),
                    code.parameter("a", Type.POINTER),
                    code.parameter("a_rows", Type.POINTER),
                    code.parameter("a_terms", Type.POINTER),
                    code.parameter("panels", Type.POINTER),
                    code.parameter("c", Type.POINTER),
                    code.parameter("c_rows", Type.POINTER),
                    code.parameter("last_lanes", Type.I64),
                    code.parameter("adds", Type.I64),
                    code.parameter("mends", Type.I64));
        }
    }

    Routine routine(String name) {
        Code code = new Code(kernels.element());
        Call call = new Call(code);
        code.loop(
                Val.of(0),
                call.rows,
                Val.of(height()),
                row -> code.loop(call.panelCount, panel -> new Tile(code, call, row, panel).emit()));
        code.ret();
        return code.finish(
                name, Routine.Role.KERNEL, Type.VOID, "c = a @ b, in register tiles of " + height() + "x" + width());
    }

    private int height() {
        return kernels.tileRows(vectors);
    }

    private int width() {
        return vectors * kernels.lanes();
    }

    /** Rows past the edge repeat the last one, so they store the same sums again. */
    private final class Tile {
        private final Code code;
        private final Call call;
        private final Type vector;
        private final Val aRows;
        private final Val cRows;
        private final Val panel;
        private final Val panelRow;
        private final Val c;
        private final List<Code.Cell> sums;

        Tile(Code code, Call call, Val row, Val panelNumber) {
            this.code = code;
            this.call = call;
            this.vector = code.real().times(kernels.lanes());
            this.aRows = code.offset(call.aRows, row);
            this.cRows = code.offset(call.cRows, row);
            List<Val> panels = code.unpack(call.panels, List.of(Type.POINTER, Type.I64, Type.I64));
            this.panel = code.element(panels.get(0), code.mul(panelNumber, panels.get(2)));
            this.panelRow = panels.get(1);
            this.c = code.element(call.c, code.mul(panelNumber, Val.of(width())));
            this.sums = Stream.generate(() -> code.cell(new Val.Real(0, vector)))
                    .limit((long) height() * vectors)
                    .toList();
        }

        /** Unless the terms must stay in order, each block of them has a sum of its own, which loses less to rounding. */
        void emit() {
            code.when(code.le(Val.of(MIN_TERMS_TO_PREFETCH), call.terms), () -> homes().forEach(code::prefetch));
            if (!kernels.fuses()) {
                addWhatIsThere();
            }
            accumulate();
            if (kernels.fuses()) {
                code.when(code.ne(call.mends, Val.of(0)), this::mend);
                addWhatIsThere();
            }
            List<Val> homes = homes();
            forEach(i -> !isLast(i), i -> code.store(sums.get(i).get(), homes.get(i)));
            code.when(
                    code.eq(call.lastLanes, Val.of(kernels.lanes())),
                    () -> forEach(this::isLast, i -> code.store(sums.get(i).get(), homes.get(i))),
                    () -> forEach(
                            this::isLast,
                            i -> code.storeWhere(lastLanes(), sums.get(i).get(), homes.get(i))));
        }

        private void accumulate() {
            List<Val> rows = starts(call.a, aRows);
            // Not unrolled unless the user asks: LLVM would then run out of registers.
            kernels.tuning().loop(code, new Range(Val.of(0), call.terms), 1, term -> {
                Val alongA = code.load(Type.I64, code.offset(call.aTerms, term));
                Val fromB = code.element(panel, code.mul(term, panelRow));
                List<Val> b = IntStream.range(0, vectors)
                        .mapToObj(j -> code.load(vector, code.element(fromB, (long) j * kernels.lanes())))
                        .toList();
                for (int row = 0; row < height(); row++) {
                    Val factor = code.splat(code.loadElement(code.element(rows.get(row), alongA)), kernels.lanes());
                    for (int j = 0; j < vectors; j++) {
                        Code.Cell sum = sums.get(row * vectors + j);
                        sum.set(kernels.addProduct(code, sum.get(), factor, b.get(j)));
                    }
                }
            });
        }

        private void mend() {
            code.when(code.mayHoldNan(Each.map(sums, Code.Cell::get)), () -> {
                Val buffer = code.stackElements((long) height() * width());
                IntFunction<Val> slot = i -> code.element(buffer, (long) i * kernels.lanes());
                forEach(_ -> true, i -> code.store(sums.get(i).get(), slot.apply(i)));
                code.call(
                        Type.VOID,
                        "mgrt_mend_tile",
                        buffer,
                        Val.of(code.element().bytes()),
                        Val.of(height()),
                        Val.of(width()),
                        call.terms,
                        call.a,
                        aRows,
                        call.aTerms,
                        panel,
                        panelRow);
                forEach(_ -> true, i -> sums.get(i).set(code.load(vector, slot.apply(i))));
            });
        }

        private void addWhatIsThere() {
            code.when(code.ne(call.adds, Val.of(0)), () -> {
                List<Val> homes = homes();
                forEach(_ -> true, i -> {
                    Val there = isLast(i) ? code.loadWhere(lastLanes(), homes.get(i)) : code.load(vector, homes.get(i));
                    sums.get(i)
                            .set(kernels.fuses() ? code.add(there, sums.get(i).get()) : there);
                });
            });
        }

        /** The place in c of each sum. */
        private List<Val> homes() {
            return starts(c, cRows).stream()
                    .flatMap(row ->
                            IntStream.range(0, vectors).mapToObj(j -> code.element(row, (long) j * kernels.lanes())))
                    .toList();
        }

        private List<Val> starts(Val matrix, Val offsets) {
            return IntStream.range(0, height())
                    .mapToObj(row -> code.element(matrix, code.load(Type.I64, code.offset(offsets, row))))
                    .toList();
        }

        private Val lastLanes() {
            return code.firstLanes(call.lastLanes, kernels.lanes());
        }

        private boolean isLast(int sum) {
            return sum % vectors == vectors - 1;
        }

        private void forEach(IntPredicate which, IntConsumer action) {
            IntStream.range(0, sums.size()).filter(which).forEach(action);
        }
    }
}
