package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** The innermost part of {@link Gemm}: a few rows of a times one packed panel of b, summed in registers. */
record RegisterTile(Gemm gemm, Code code, Val looksForNan, Code.Cell mayHoldNan) {

    /** @param continues whether c already holds part of the sum */
    record Extents(Val height, Val width, Val steps, Val continues) {}

    void multiply(Gemm.Matrix a, Val panel, Gemm.Matrix c, Extents extents) {
        Val lanes = Val.of(gemm.lanes());
        // A tile that sticks out of c goes through a buffer.
        Gemm.Matrix buffer = new Gemm.Matrix(
                code.stackElements((long) Gemm.TILE_ROWS * gemm.tileColumns()), Val.of(gemm.tileColumns()), Val.of(1));
        Val sticksOut = code.or(
                code.ne(extents.height, Val.of(Gemm.TILE_ROWS)), code.ne(code.rem(extents.width, lanes), Val.of(0)));
        code.when(code.and(sticksOut, extents.continues), () -> {
            code.loop(
                    Val.of(Gemm.TILE_ROWS),
                    row -> code.store(
                            new Val.Real(0, code.real().times(gemm.tileColumns())), buffer.at(code, row, Val.of(0))));
            copy(c, buffer, extents);
        });
        Gemm.Matrix target = new Gemm.Matrix(
                code.select(sticksOut, buffer.start(), c.start()),
                code.select(sticksOut, buffer.rowStride(), c.rowStride()),
                Val.of(1));
        dispatch(
                code.divideUp(extents.width, lanes),
                gemm.tileVectors(),
                vectors -> accumulate(a, panel, target, extents, vectors));
        code.when(sticksOut, () -> copy(buffer, c, extents));
    }

    private void dispatch(Val needed, int vectors, IntConsumer variant) {
        if (vectors == 1) {
            variant.accept(1);
        } else {
            code.when(
                    code.eq(needed, Val.of(vectors)),
                    () -> variant.accept(vectors),
                    () -> dispatch(needed, vectors - 1, variant));
        }
    }

    private void copy(Gemm.Matrix from, Gemm.Matrix to, Extents extents) {
        code.loop(extents.height, row -> code.loop(extents.width, column -> from.copyTo(code, to, row, column)));
    }

    private void accumulate(Gemm.Matrix a, Val panel, Gemm.Matrix c, Extents extents, int vectors) {
        int lanes = gemm.lanes();
        Type vector = code.real().times(lanes);
        List<Code.Cell> sums = Stream.generate(() -> code.cell(new Val.Real(0, vector)))
                .limit((long) Gemm.TILE_ROWS * vectors)
                .toList();
        IntFunction<Val> home = i -> c.at(code, Val.of(i / vectors), Val.of((long) (i % vectors) * lanes));
        Runnable addEarlierBlocks = () -> code.when(
                extents.continues,
                () -> IntStream.range(0, sums.size())
                        .forEach(i -> sums.get(i).set(code.add(sums.get(i).get(), code.load(vector, home.apply(i))))));
        if (!gemm.fuses()) {
            addEarlierBlocks.run();
        }

        // Rows past the edge repeat the last one. Their sums are thrown away.
        Val lastRow = code.sub(extents.height, Val.of(1));
        List<Val> rows = IntStream.range(0, Gemm.TILE_ROWS)
                .mapToObj(row -> a.at(code, code.min(Val.of(row), lastRow), Val.of(0)))
                .toList();
        // Not unrolled unless the user asks: LLVM would then keep an offset for each row and step, and run out of
        // registers.
        gemm.tuning().loop(code, new Range(Val.of(0), extents.steps), 1, k -> {
            Val fromB = code.element(panel, code.mul(k, Val.of(gemm.tileColumns())));
            Val alongA = code.mul(k, a.columnStride());
            List<Val> b = IntStream.range(0, vectors)
                    .mapToObj(j -> code.load(vector, code.element(fromB, (long) j * lanes)))
                    .toList();
            for (int row = 0; row < Gemm.TILE_ROWS; row++) {
                Val factor = code.splat(code.loadElement(code.element(rows.get(row), alongA)), lanes);
                for (int j = 0; j < vectors; j++) {
                    gemm.addProduct(code, sums.get(row * vectors + j), factor, b.get(j));
                }
            }
        });
        if (gemm.fuses()) {
            addEarlierBlocks.run();
        }
        IntStream.range(0, sums.size()).forEach(i -> code.store(sums.get(i).get(), home.apply(i)));
        code.when(
                looksForNan,
                () -> mayHoldNan.set(code.or(mayHoldNan.get(), Gemm.mayHoldNan(code, Each.map(sums, Code.Cell::get)))));
    }
}
