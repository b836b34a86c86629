package org.mg.codegen.mlir.write;

import static org.mg.codegen.mlir.syntax.MlirType.Scalar.INDEX;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirType;
import org.mg.codegen.mlir.syntax.MlirValue;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** How a function is called in MLIR. A size travels as an {@code index} only if no tensor has it as a dimension. */
record Callee(String name, Func function) {
    /** Positions among the function's sizes. */
    List<Integer> passedSizes() {
        return notAmong(Each.map(function.head().sizes(), Dim::of), function.parameters());
    }

    /** Positions among the function's size results. */
    List<Integer> returnedSizes() {
        return notAmong(function.sizeResults(), function.body().yields());
    }

    private static List<Integer> notAmong(List<Dim> sizes, List<Tensor> tensors) {
        return Each.positions(sizes, size -> holder(size, tensors) < 0);
    }

    private static int holder(Dim size, List<Tensor> tensors) {
        return IntStream.range(0, tensors.size())
                .filter(i -> tensors.get(i).shape().dims().contains(size))
                .findFirst()
                .orElse(-1);
    }

    void bindParameterSizes(Emitter out, List<MlirValue> tensors, List<MlirValue> passed) {
        List<Symbol> symbols = function.head().sizes();
        bind(out, symbols, Each.map(symbols, Dim::of), function.parameters(), Each.concat(tensors, passed));
    }

    void call(Emitter out, Op op, OpKind.Call call) {
        List<MlirValue> arguments = new ArrayList<>();
        for (int i = 0; i < op.operands().size(); i++) {
            arguments.add(out.cast(
                    out.value(op.operand(i)), out.type(function.parameters().get(i))));
        }
        arguments.addAll(out.sizes(Each.select(call.sizes(), passedSizes())));
        List<Tensor> yields = function.body().yields();
        List<MlirType> types = Each.concat(Each.map(yields, out::type), Each.map(returnedSizes(), _ -> INDEX));
        List<MlirValue> results =
                out.add("func.call", arguments, Map.of("callee", new Attribute.Reference(name)), types, List.of());
        out.bind(op.results(), results);
        bind(out, call.sizeResults(), function.sizeResults(), yields, results);
    }

    /** The values are those of the tensors, and then the sizes that travel alone. */
    private static void bind(
            Emitter out, List<Symbol> symbols, List<Dim> sizes, List<Tensor> tensors, List<MlirValue> values) {
        Iterator<MlirValue> alone = values.listIterator(tensors.size());
        for (int i = 0; i < symbols.size(); i++) {
            Dim size = sizes.get(i);
            int holder = holder(size, tensors);
            MlirValue source = holder < 0 ? alone.next() : values.get(holder);
            out.defer(
                    symbols.get(i),
                    () -> holder < 0
                            ? source
                            : out.dimension(
                                    source, tensors.get(holder).shape().dims().indexOf(size)));
        }
    }
}
