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
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;

/** The routines for a matrix product that turns out at run time to have one column or one row. Each is an {@code mgrt_with_vector}. */
record VectorProducts(ProductKernels kernels) {
    private static final Size ZERO = new Size.Static(0);
    private static final Size ONE = new Size.Static(1);

    // The parameters, after the three pointers.
    private static final Size LENGTH = new Size.Passed(3);
    private static final Size TERMS = new Size.Passed(4);
    private static final Size MATRIX_STRIDE = new Size.Passed(5);
    private static final Size OTHER_STRIDE = new Size.Passed(6);

    /** Its lanes sum out of order, which only a product that may fuse allows. */
    Routine timesColumn(String name) {
        return routine(name, address(0, MATRIX_STRIDE, ONE), address(1, ZERO, ONE), address(2, OTHER_STRIDE, ZERO), 1);
    }

    Routine rowTimes(String name) {
        return routine(name, address(0, ZERO, OTHER_STRIDE), address(1, ONE, MATRIX_STRIDE), address(2, ONE, ZERO), 0);
    }

    private Routine routine(String name, Address left, Address right, Address output, int vectorLoop) {
        Code code = new Code(kernels.element());
        List<Val> arguments = Each.concat(
                Each.map(List.of("a", "b", "c"), pointer -> code.parameter(pointer, Type.POINTER)),
                Each.map(
                        List.of("length", "terms", "matrix_stride", "other_stride"),
                        size -> code.parameter(size, Type.I64)));
        Frame frame = new Frame(code, new MathLibrary(kernels.unit(), kernels.cpu()), arguments, Val.nullPointer());
        Payload.Builder<Nest.Input> payload = new Payload.Builder<>();
        List<Integer> factors = List.of(payload.leaf(new Nest.Load(left)), payload.leaf(new Nest.Load(right)));
        int sum = kernels.hasStrongZero()
                ? payload.apply(
                        ScalarFunction.ADD, payload.accumulator(), payload.product(ScalarFunction.STRONG_MUL, factors))
                : payload.addProduct(factors, kernels.fuses());
        Nest nest = new Nest(List.of(LENGTH, TERMS), 1, payload.build(sum), output, OptionalDouble.empty());
        VectorPlan plan =
                new VectorPlan(vectorLoop, kernels.lanes(), OptionalInt.empty(), kernels.fuses(), kernels.tuning());
        new NestEmitter(frame, nest, plan, Range.whole(frame, nest.extents())).emit(Schedule.origin(nest), 0);
        code.ret();
        return code.finish(name, Routine.Role.KERNEL, Type.VOID, "c += a @ b, where one of them is a vector");
    }

    private static Address address(int pointer, Size alongLength, Size alongTerms) {
        return new Address(new Address.Pointer(pointer), List.of(alongLength, alongTerms), Optional.empty());
    }
}
