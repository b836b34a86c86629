package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Payload;

/**
 * Matrix-vector products, for when a matrix product turns out at run time to have one row or one column. Each element
 * of the matrix is then used once, so packing it would cost more than the product. They take the arguments of {@link
 * Gemm}.
 */
record VectorProducts(Gemm gemm, Code code, Gemm.Matrix a, Gemm.Matrix b, Gemm.Matrix c, Val depth, Val adds) {
    private static final Size ZERO = new Size.Static(0);
    private static final Size ONE = new Size.Static(1);

    // The arguments of the nests, after the three pointers.
    private static final Size LENGTH = new Size.Passed(3);
    private static final Size DEPTH = new Size.Passed(4);
    private static final Size MATRIX_STRIDE = new Size.Passed(5);
    private static final Size OTHER_STRIDE = new Size.Passed(6);

    /** Emits both cases. Each returns, and leaves it to the caller to look through its few results for a NaN. */
    void emit(Val rows, Val columns, Val isOneRow) {
        if (gemm.fuses()) {
            // Its lanes sum out of order, which only a product that may fuse allows.
            code.when(code.and(isOne(columns), code.and(isOne(a.columnStride()), isOne(b.rowStride()))), () -> {
                run(
                        rows,
                        a.rowStride(),
                        c.rowStride(),
                        address(0, MATRIX_STRIDE, ONE),
                        address(1, ZERO, ONE),
                        address(2, OTHER_STRIDE, ZERO),
                        1);
                code.ret(Val.of(true));
            });
        }
        code.when(code.and(isOneRow, isOne(b.columnStride())), () -> {
            run(
                    columns,
                    b.rowStride(),
                    a.columnStride(),
                    address(0, ZERO, OTHER_STRIDE),
                    address(1, ONE, MATRIX_STRIDE),
                    address(2, ONE, ZERO),
                    0);
            code.ret(Val.of(true));
        });
    }

    private void run(
            Val length,
            Val matrixStride,
            Val otherStride,
            Address left,
            Address right,
            Address output,
            int vectorLoop) {
        List<Val> arguments = List.of(a.start(), b.start(), c.start(), length, depth, matrixStride, otherStride);
        Frame frame = new Frame(code, new MathLibrary(gemm.unit(), gemm.cpu()), arguments, Val.nullPointer());
        code.when(
                code.not(adds),
                () -> code.loop(length, i -> code.store(code.real(0), frame.pointer(output, List.of(i, Val.of(0))))));

        Payload.Builder<Nest.Input> payload = new Payload.Builder<>();
        int x = payload.leaf(new Nest.Load(left));
        int y = payload.leaf(new Nest.Load(right));
        Nest nest = new Nest(
                List.of(LENGTH, DEPTH),
                1,
                payload.build(payload.addProduct(List.of(x, y), gemm.fuses())),
                output,
                OptionalDouble.empty());
        VectorPlan plan = new VectorPlan(vectorLoop, gemm.lanes(), OptionalInt.empty(), gemm.fuses(), gemm.tuning());
        new NestEmitter(frame, nest, plan, Range.whole(frame, nest.extents())).emit(Schedule.origin(nest), 0);
    }

    private Val isOne(Val size) {
        return code.eq(size, Val.of(1));
    }

    private static Address address(int pointer, Size alongLength, Size alongDepth) {
        return new Address(new Address.Pointer(pointer), List.of(alongLength, alongDepth), Optional.empty());
    }
}
