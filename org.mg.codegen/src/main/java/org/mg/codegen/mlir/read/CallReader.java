package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Callers;
import org.mg.dsl.util.Each;

/** Reads a call. Its callee takes a size for each integer and each question mark, and gives back those that it makes. */
record CallReader(ProgramReader program, ValueTable values, MlirOp op) {
    void read() {
        program.callee(op).ifPresentOrElse(this::call, () -> new TextOps(values, op).print(arguments()));
    }

    private List<Tensor> arguments() {
        return values.allButSizes(op, op.operands());
    }

    private void call(Func callee) {
        List<Dim> sizes = new ArrayList<>();
        for (MlirValue argument : op.operands()) {
            if (ValueTable.isInteger(argument.type())) {
                sizes.add(values.size(op, argument));
            } else {
                values.tensorOrNumber(op, argument).shape().dims().stream()
                        .filter(dim -> !dim.isStatic())
                        .forEach(sizes::add);
            }
        }
        Map<Dim, Dim> outside = new HashMap<>();
        IntStream.range(0, sizes.size())
                .forEach(i -> outside.put(Dim.of(callee.head().sizes().get(i)), sizes.get(i)));
        List<MlirValue> integers = ValueTable.integers(op.results());
        List<Symbol> returned = new ArrayList<>();
        for (Dim size : callee.sizeResults()) {
            if (returned.size() < integers.size()) {
                returned.add(Symbol.unknownSize(op.span()));
                values.bind(integers.get(returned.size() - 1), Dim.of(returned.getLast()));
            } else {
                returned.add(Symbol.unknownDimension(op.span()));
                outside.put(size, Dim.of(returned.getLast()));
            }
        }
        List<Shape> shapes =
                Each.map(callee.body().yields(), result -> result.shape().map(dim -> outside.getOrDefault(dim, dim)));
        values.out.at(op.span().within(Callers.call(callee.name(), op.span())));
        values.bind(
                ValueTable.others(op.results()),
                values.out.add(new OpKind.Call(callee, sizes, returned), arguments(), shapes));
    }
}
