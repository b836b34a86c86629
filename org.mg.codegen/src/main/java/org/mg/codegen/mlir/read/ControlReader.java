package org.mg.codegen.mlir.read;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.I1;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Counting;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Reads branches, loops and kernels. Regions of the IR pass only tensors, so an integer goes through them as a number. */
record ControlReader(FunctionReader function, ValueTable values, MlirOp op) {
    static boolean reads(MlirOp op) {
        return List.of("scf.if", "scf.for", "scf.while", "mg.kernel").contains(op.name());
    }

    void read() {
        switch (op.name()) {
            case "scf.if" -> branch();
            case "scf.for" -> loop();
            case "scf.while" -> whileLoop();
            default -> kernel();
        }
    }

    private List<MlirType> resultTypes() {
        return MlirValue.types(op.results());
    }

    private void branch() {
        requireBranch(op);
        bind(
                op.results(),
                values.out.branch(
                        values.truth(op, op.operand(0)),
                        () -> arm(0),
                        () -> op.regions().size() > 1 ? arm(1) : List.of()));
    }

    static void requireBranch(MlirOp op) {
        op.requireCount("operand", op.operands().size(), 1);
        ScalarOps.requireType(op, op.operands(), I1);
        if (op.regions().size() < 2 && !op.results().isEmpty()) {
            throw op.error("has results, so it needs an else");
        }
    }

    private List<Tensor> arm(int position) {
        MlirOp end =
                function.operations(op, FunctionReader.region(op, position, List.of()), "scf.yield", resultTypes());
        return tensors(end, end.operands());
    }

    private void loop() {
        op.requireCount("operand", op.operands().size(), 3 + op.results().size());
        MlirType counterType =
                ValueTable.isInteger(op.operand(0).type()) ? op.operand(0).type() : MlirType.Scalar.INDEX;
        ScalarOps.requireType(op, op.operands().subList(0, 3), counterType);
        List<MlirValue> initial = op.operands().subList(3, op.operands().size());
        if (!MlirValue.types(initial).equals(resultTypes())) {
            throw op.error("must have results of the types that it carries");
        }
        MlirRegion body = FunctionReader.region(op, 0, Each.concat(List.of(counterType), resultTypes()));
        Dim low = values.size(op, op.operand(0));
        Dim step = values.size(op, op.operand(2));
        if (!step.isStatic() || step.value() < 1) {
            throw op.error("needs a step that is a positive constant");
        }
        SizeArithmetic sizes = values.sizes;
        Dim length = sizes.apply(SizeOperator.SUB, values.size(op, op.operand(1)), low);
        Dim steps =
                sizes.apply(SizeOperator.FLOORDIV, sizes.apply(SizeOperator.ADD, length, step.minus(Dim.ONE)), step);
        Dim trips = sizes.apply(SizeOperator.MAX, steps, Dim.ZERO);
        sizes.requireDimension(op, trips);

        Symbol counter = Symbol.unknownDimension(op.span());
        MlirValue variable = body.arguments().getFirst();
        Counting counting = new Counting(Optional.of(variable.name()), low, step.value(), op.span());
        bind(op.results(), values.out.loop(counter, trips, Optional.of(counting), tensors(op, initial), carried -> {
            Dim offset = sizes.apply(SizeOperator.MUL, Dim.of(counter), step);
            values.bind(variable, sizes.apply(SizeOperator.ADD, low, offset));
            bind(body.arguments().subList(1, body.arguments().size()), carried);
            return next(function.operations(op, body, "scf.yield", resultTypes()), carried);
        }));
    }

    /**
     * The IR's loop carries what the first region gives: the condition and the values after it. So that region is read
     * twice, before the loop and at the end of its body.
     */
    private void whileLoop() {
        List<MlirType> inputs = MlirValue.types(op.operands());
        MlirRegion before = FunctionReader.region(op, 0, inputs);
        MlirRegion after = FunctionReader.region(op, 1, resultTypes());
        MlirOp first = test(before, op);
        List<Tensor> initial = tensors(first, first.operands());
        List<Shape> shapes = Tensor.shapes(initial);
        values.out.at(op.span());
        Region body = values.out.region(List.of(Symbol.unknownDimension(op.span())), shapes, carried -> {
            bind(after.arguments(), carried.subList(1, carried.size()));
            return next(test(before, function.operations(op, after, "scf.yield", inputs)), carried);
        });
        Counting counting = new Counting(Optional.empty(), Dim.ONE, 1, op.span());
        List<Tensor> last = values.out.add(
                new OpKind.While(Dim.of(Dim.MAX), body, Optional.of(counting), Symbol.unknownDimension(op.span())),
                initial,
                shapes);
        bind(op.results(), last.subList(1, last.size()));
    }

    /** Reads a while's first region on the operands of {@code source}, and gives its terminator. */
    private MlirOp test(MlirRegion before, MlirOp source) {
        for (int i = 0; i < before.arguments().size(); i++) {
            MlirValue given = source.operand(i);
            if (ValueTable.isInteger(given.type())) {
                values.bind(before.arguments().get(i), values.size(source, given));
            } else {
                values.bind(before.arguments().get(i), values.tensorOrNumber(source, given));
            }
        }
        return function.operations(op, before, "scf.condition", Each.concat(List.of(I1), resultTypes()));
    }

    /** What a terminator passes to the next iteration, in the shapes that are carried. */
    private List<Tensor> next(MlirOp end, List<Tensor> carried) {
        return Streams.zip(
                        tensors(end, end.operands()).stream(),
                        carried.stream(),
                        (next, current) -> values.fitted(end, next, current.shape()))
                .toList();
    }

    /** Which stages share a kernel is decided anew for each target. */
    private void kernel() {
        op.requireCounts(0, op.results().size());
        op.attribute("shared_loops", Attribute.Whole.class);
        MlirOp end = function.operations(op, FunctionReader.region(op, 0, List.of()), "mg.yield", resultTypes());
        values.bind(op.results(), values.tensors(end, end.operands()));
    }

    private List<Tensor> tensors(MlirOp user, List<MlirValue> passed) {
        return Each.map(passed, value -> values.asTensor(user, value));
    }

    private void bind(List<MlirValue> names, List<Tensor> passed) {
        Streams.forEachPair(names.stream(), passed.stream(), (name, tensor) -> values.bindAny(op, name, tensor));
    }
}
