package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/** The two routines that copy a block of a matrix into panels. Each is an {@code mgrt_pack}. */
record Packing(ProductKernels kernels) {
    private static final int ROWS_PREFETCHED = 4;

    private record Call(
            Code code, Val panels, Val width, Val stride, Val from, Val offsets, Val rows, Val columns, Val scale) {
        Call(Code code) {
            this(
                    code,
                    code.parameter("panels", Type.POINTER),
                    code.parameter("width", Type.I64),
                    code.parameter("stride", Type.I64),
                    code.parameter("from", Type.POINTER),
                    code.parameter("offsets", Type.POINTER),
                    code.parameter("rows", Type.I64),
                    code.parameter("columns", Type.I64),
                    code.resize(code.parameter("scale", Type.F64), code.real()));
        }

        Val offset(Val index) {
            return code.load(Type.I64, code.offset(offsets, index));
        }

        /** Visits the columns a vector at a time, each with its place in the panels' first row. */
        void eachVector(int lanes, BiConsumer<Val, Val> body) {
            Code.Cell panel = code.cell(panels);
            code.loop(Val.of(0), columns, width, first -> {
                code.loop(
                        Val.of(0),
                        width,
                        Val.of(lanes),
                        inside -> body.accept(code.add(first, inside), code.element(panel.get(), inside)));
                panel.set(code.element(panel.get(), stride));
            });
        }

        void store(Val vector, Val top, Val row) {
            code.store(code.mul(vector, scale), code.element(top, code.mul(row, width)));
        }

        Routine finish(String name, String comment) {
            code.ret();
            return code.finish(name, Routine.Role.KERNEL, Type.VOID, comment);
        }
    }

    Routine ofRows(String name) {
        Code code = new Code(kernels.element());
        Call call = new Call(code);
        code.loop(call.rows, row -> {
            Val source = code.element(call.from, call.offset(row));
            Val later = code.element(
                    call.from,
                    call.offset(code.min(code.add(row, Val.of(ROWS_PREFETCHED)), code.sub(call.rows, Val.of(1)))));
            call.eachVector(kernels.lanes(), (column, top) -> {
                code.prefetch(code.element(later, column));
                call.store(
                        code.loadWhere(
                                code.firstLanes(code.sub(call.columns, column), kernels.lanes()),
                                code.element(source, column)),
                        top,
                        row);
            });
        });
        return call.finish(name, "packs a matrix whose rows are contiguous");
    }

    /** Columns past the edge repeat the last one. */
    Routine ofColumns(String name) {
        Code code = new Code(kernels.element());
        Call call = new Call(code);
        int lanes = kernels.lanes();
        Val apart = call.offset(Val.of(0));
        Val last = code.sub(call.columns, Val.of(1));
        call.eachVector(
                lanes,
                (column, top) -> code.loop(Val.of(0), call.rows, Val.of(lanes), row -> {
                    Val present = code.firstLanes(code.sub(call.rows, row), lanes);
                    List<Val> square = code.transposed(IntStream.range(0, lanes)
                            .mapToObj(i -> code.loadWhere(
                                    present,
                                    code.element(
                                            call.from,
                                            code.add(
                                                    row,
                                                    code.mul(code.min(code.add(column, Val.of(i)), last), apart)))))
                            .toList());
                    IntStream.range(0, lanes).forEach(i -> call.store(square.get(i), top, code.add(row, Val.of(i))));
                }));
        return call.finish(name, "packs a matrix whose columns are contiguous");
    }
}
