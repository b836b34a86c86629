package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.mg.codegen.backend.cpu.ScaledProduct;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The call of the runtime's function for an {@link Algorithm}. It gets an {@code mgrt_problem}, from {@code numerics/numerics.h}. */
record AlgorithmCall(RuntimeCalls runtime, Op op, Algorithm algorithm) {
    /** Up to this size the runtime uses plain loops anyway, so the product kernel need not be compiled. */
    private static final long SMALL_MATRIX = 24;

    /**
     * The runtime computes in f64, as NumPy does for its factorisations, so an f32 program works on copies.
     *
     * @param tensors the operands and then the results, in the host's memory
     */
    void emit(List<Val> tensors, Cpu cpu) {
        ElementType element = runtime.code().element();
        if (element == ElementType.F64) {
            call(tensors, cpu);
            return;
        }
        if (algorithm == Algorithm.ARGSORT) {
            Dim length = op.result().shape().dims().getLast();
            runtime.perform(
                    new OpKind.Check(
                            Condition.atMost(length, Dim.of(element.wholeLimit())),
                            Failure.of(
                                    "mg.precision: the positions of a sort are too large for f32",
                                    "there are ",
                                    length,
                                    ", and the limit is 2^24")),
                    op,
                    List.of());
        }
        List<Shape> shapes = Tensor.shapes(Each.concat(op.operands(), op.results()));
        List<Val> wide = Each.map(shapes, shape -> runtime.allocate(ElementType.F64, shape, op.span()));
        IntFunction<Elements> own = i -> new Elements(tensors.get(i), element);
        IntFunction<Elements> copy = i -> new Elements(wide.get(i), ElementType.F64);
        IntStream.range(0, op.operands().size()).forEach(i -> convert(copy.apply(i), own.apply(i), shapes.get(i)));
        call(wide, cpu);
        IntStream.range(op.operands().size(), shapes.size())
                .forEach(i -> convert(own.apply(i), copy.apply(i), shapes.get(i)));
        wide.forEach(runtime::release);
    }

    private void convert(Elements to, Elements from, Shape shape) {
        runtime.code()
                .call(
                        Type.VOID,
                        "mgrt_convert",
                        to.address(),
                        to.type(),
                        from.address(),
                        from.type(),
                        runtime.sizes().count(shape));
    }

    private void call(List<Val> tensors, Cpu cpu) {
        Code code = runtime.code();
        List<Shape> shapes = Tensor.shapes(Each.concat(op.operands(), op.results()));
        Shape batch = algorithm.batch(shapes.getFirst());
        Map<Character, Dim> sizes = algorithm.sizes(shapes);
        Dim n = requireNonNull(sizes.get('n'));
        List<Dim> dims = List.of(sizes.getOrDefault('m', n), n, sizes.getOrDefault('k', Dim.ZERO));
        ScaledProduct product = !algorithm.isOnVectors() && Each.any(dims, dim -> dim.upperBound() > SMALL_MATRIX)
                ? ScaledProduct.in(runtime.unit(), cpu)
                : new ScaledProduct(Val.nullPointer(), 0);
        List<Val> problem = new ArrayList<>(List.of(runtime.sizes().count(batch)));
        dims.forEach(dim -> problem.add(runtime.sizes().of(dim)));
        problem.addAll(List.of(
                product.routine(), Val.of(product.blockColumns()), runtime.site(op.span()), Val.of(tensors.size())));
        for (int i = 0; i < tensors.size(); i++) {
            problem.addAll(
                    List.of(tensors.get(i), runtime.sizes().count(shapes.get(i).drop(batch.rank()))));
        }
        runtime.require(Unit.NUMERICS + algorithm.mnemonic(), code.array(problem));
    }
}
