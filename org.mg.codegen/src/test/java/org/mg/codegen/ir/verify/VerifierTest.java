package org.mg.codegen.ir.verify;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mg.codegen.ir.Index.Affine.along;

import com.google.common.primitives.ImmutableDoubleArray;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

class VerifierTest {
    private static final Span HERE = new Span(SourceFile.of(Path.of("test.mg"), ""), 0, 0);

    private final Tensor a = tensor(2, 3);
    private final Generic.Source readA = new Generic.Read(Access.of(a, along(List.of(0, 1))));

    private static Tensor tensor(long... sizes) {
        return new Tensor(Shape.ofSizes(sizes));
    }

    private static Op op(OpKind kind, Tensor result, Tensor... operands) {
        return new Op(kind, List.of(operands), List.of(result), HERE);
    }

    private Op kernel(int parallel, Payload<Generic.Source> payload, Generic.Start start) {
        return Kernel.of(
                new Generic(a.shape().dims(), parallel, payload, Access.of(tensor(2), List.of(along(0))), start, HERE));
    }

    private Payload<Generic.Source> sum() {
        Payload.Builder<Generic.Source> payload = new Payload.Builder<>();
        return payload.build(payload.apply(ScalarFunction.ADD, payload.accumulator(), payload.leaf(readA)));
    }

    private void assertRefused(Verifier.Level level, String reason, Op... ops) {
        Func function = new Func(
                new Func.Head("f", List.of(), List.of(a), ElementType.F64, HERE),
                new Block(List.of(ops), List.of()),
                List.of());
        assertThatThrownBy(() -> Verifier.verify(new Program(List.of(), Optional.of(function)), level, "some pass"))
                .hasMessageStartingWith("after some pass, in f: ")
                .hasMessageContaining(reason);
    }

    private void assertRefused(String reason, Op... ops) {
        assertRefused(ops[0].kind() instanceof Kernel ? Verifier.Level.STRUCTURED : Verifier.Level.MG, reason, ops);
    }

    @Test
    void definitions() {
        assertRefused("a tensor is used where it is not defined", op(new OpKind.Respell(), tensor(2), tensor(2)));
        assertRefused("a value is defined twice", op(new OpKind.Respell(), a, a));
        assertRefused(
                "the size n is used", op(new OpKind.Fill(0), new Tensor(Shape.of(Dim.of(Symbol.named("n", HERE))))));
    }

    @Test
    void shapes() {
        assertRefused("the data does not fit", op(new OpKind.Constant(ImmutableDoubleArray.of(1)), tensor(2)));
        assertRefused("2x3 does not stretch to 3x2", op(new OpKind.Elementwise(ScalarFunction.NEG), tensor(3, 2), a));
        assertRefused("wrong number of operands", op(new OpKind.Elementwise(ScalarFunction.ADD), tensor(2, 3), a));
        assertRefused("the element counts differ", op(new OpKind.Reshape(), tensor(5), a));
        assertRefused(
                "shape 2x3 where 2x1 is needed", op(new OpKind.Reduce(Reduction.SUM, List.of(1)), tensor(2, 3), a));
        assertRefused("shape 2x3 where 3x3 is needed", op(OpKind.Contract.matrixProduct(false), tensor(2, 3), a, a));
        assertRefused("an access leaves shape 2x3", op(new OpKind.View(along(List.of(1, 0))), tensor(2, 3), a));
    }

    @Test
    void aLoopKeepsItsShapes() {
        OpKind.Loop loop = new OpKind.Loop(
                Dim.ONE,
                Region.of(List.of(Symbol.named("i", HERE)), List.of(tensor(6)), new Block(List.of(), List.of(a))),
                Optional.empty());
        assertRefused("a carried tensor changes its shape", op(loop, tensor(2, 3), a));
    }

    @Test
    void structuredOps() {
        assertRefused(
                "loop 1 is parallel, but does not index the destination", kernel(2, sum(), new Generic.Filled(0)));
        assertRefused("a reduction starts from no fill", kernel(1, sum(), new Generic.Unwritten()));
        assertRefused("a reduction ignores its accumulator", kernel(1, Payload.of(readA), new Generic.Filled(0)));
        assertRefused("the destination's shape is not the result's", kernel(1, sum(), new Generic.Existing(a)));
    }

    @Test
    void theStructuredIrComputesOnlyInKernels() {
        assertRefused(
                Verifier.Level.STRUCTURED, "a tensor operation outside a kernel", op(new OpKind.Fill(0), tensor(2)));
    }
}
