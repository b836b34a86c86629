package org.mg.codegen.mlir.write;

import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Equalities;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirRegion;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Writes the ops of one block, but not what it yields. */
record BlockWriter(Emitter out, Function<Func, Callee> callees, Conditions conditions, Equalities equalities) {
    /** For a region. */
    BlockWriter nested() {
        return new BlockWriter(out, callees, conditions, equalities.nested());
    }

    void write(Block block) {
        Implied implied = new Implied(block);
        for (Op op : block.ops()) {
            out.at(op.span());
            equalities.learn(op);
            switch (op.kind()) {
                case OpKind.Check _ when implied.covers(op) -> {}
                case OpKind.ReadSize(Symbol size)
                when conditions.decidesABranch(size) -> conditions.define(size, out.value(op.operand(0)));
                case OpKind.Effect effect -> new EffectWriter(out, op).write(effect);
                case OpKind.Fill(double value)
                when op.result().rank() == 0 -> out.defer(op.result(), () -> out.splat(value, Shape.SCALAR));
                case OpKind.Arithmetic arithmetic -> define(op, new TensorWriter(out, implied, op).write(arithmetic));
                case OpKind.Respell _ -> out.defer(op.result(), () -> out.value(op.operand(0)));
                case OpKind.Reshape _ ->
                    define(op, reshape(op.operand(0), op.result().shape()));
                case OpKind.Constant(var values) ->
                    define(
                            op,
                            out.constant(new Attribute.Dense(
                                    values, false, out.type(op.result().shape()))));
                case OpKind.Mapped _ -> throw new IllegalArgumentException("a listing holds its tables");
                case OpKind.Empty _ -> define(op, out.empty(op.result().shape()));
                case OpKind.Call call -> callees.apply(call.callee()).call(out, op, call);
                case OpKind.Apply(Algorithm algorithm) ->
                    out.bind(
                            op.results(),
                            out.add(
                                    "mg." + algorithm.mnemonic(),
                                    out.values(op.operands()),
                                    Map.of(),
                                    Each.map(op.results(), out::type),
                                    List.of()));
                case OpKind.Control control -> new ControlWriter(this, out, op).write(control);
                case Kernel kernel -> kernel(op, kernel);
            }
        }
    }

    private void define(Op op, MlirValue value) {
        out.bind(op.results(), List.of(value));
    }

    private MlirValue reshape(Tensor source, Shape shape) {
        MlirValue value = out.value(source);
        MlirType type = out.type(shape);
        if (!out.isUpstream()) {
            return out.add("mg.reshape", Each.concat(List.of(value), out.unknowns(shape.dims())), Map.of(), type);
        }
        MlirValue flat = value;
        if (source.rank() != 1) {
            flat = regroup(
                    value,
                    source.shape(),
                    Shape.of(source.shape().isStatic() ? source.shape().count() : unknown(source.shape())));
        }
        flat = out.cast(flat, out.type(Shape.of(shape.isStatic() ? shape.count() : unknown(shape))));
        return shape.rank() == 1 ? flat : regroup(flat, Shape.of(Dim.ONE), shape);
    }

    /** Any size that prints as a question mark. */
    private static Dim unknown(Shape shape) {
        return shape.dims().stream().filter(dim -> !dim.isStatic()).findFirst().orElseThrow();
    }

    /** To rank 1, or from it. */
    private MlirValue regroup(MlirValue value, Shape from, Shape to) {
        Attribute axes = new Attribute.Array(
                Each.map((from.rank() > to.rank() ? from : to).axes(), axis -> new Attribute.Whole(axis)));
        Attribute groups = new Attribute.Array(from.rank() == 0 || to.rank() == 0 ? List.of() : List.of(axes));
        if (to.rank() < from.rank()) {
            return out.add("tensor.collapse_shape", List.of(value), Map.of("reassociation", groups), out.type(to));
        }

        return out.add(
                "tensor.expand_shape",
                Each.concat(List.of(value), out.unknowns(to.dims())),
                Map.of("reassociation", groups, "static_output_shape", Emitter.mixed(to.dims())),
                out.type(to));
    }

    private void kernel(Op op, Kernel kernel) {
        if (kernel.stages().size() == 1) {
            new GenericWriter(out, equalities, kernel.stages().getFirst()).write();
            return;
        }
        MlirRegion stages = out.region(List.of(), "mg.yield", () -> {
            kernel.stages().forEach(stage -> new GenericWriter(out, equalities, stage).write());
            return out.values(op.results());
        });
        Map<String, Attribute> shared = Map.of("shared_loops", new Attribute.Whole(kernel.shared()));
        out.bind(
                op.results(),
                out.add("mg.kernel", List.of(), shared, Each.map(op.results(), out::type), List.of(stages)));
    }
}
