package org.mg.codegen.passes;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Payload;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Counts the operations of a function's kernels for given sizes. Any elementwise function is one, and a multiply-add two. */
public final class OperationCount {
    private final Map<Symbol, Dim> sizes;

    private OperationCount(Map<Symbol, Dim> sizes) {
        this.sizes = sizes;
    }

    /** None where the amount of work depends on the data, changes from one iteration to the next, or is done by the runtime. */
    public static OptionalDouble of(Func function, List<Dim> sizes) {
        double count = call(function, sizes);
        return Double.isNaN(count) ? OptionalDouble.empty() : OptionalDouble.of(count);
    }

    private static double call(Func function, List<Dim> arguments) {
        Map<Symbol, Dim> sizes = new HashMap<>();
        Streams.forEachPair(function.head().sizes().stream(), arguments.stream(), sizes::put);
        return new OperationCount(sizes).block(function.body());
    }

    private double block(Block block) {
        double count = 0;
        for (Op op : block.ops()) {
            count += switch (op.kind()) {
                case Kernel kernel ->
                    kernel.stages().stream().mapToDouble(this::stage).sum();
                case OpKind.Loop loop -> value(loop.count()) * block(loop.body());
                case OpKind.If choice ->
                    Double.isNaN(value(choice.condition()))
                            ? Double.NaN
                            : block(choice.regions()
                                    .get(choice.condition().substitute(sizes).is(0) ? 1 : 0)
                                    .block());
                case OpKind.While _, OpKind.Apply _, OpKind.Mapping _ -> Double.NaN;
                case OpKind.Call call -> call(call.callee(), Each.map(call.sizes(), size -> size.substitute(sizes)));
                case OpKind.DefineSize(var result, var operator, var left, var right) -> {
                    operator.fold(left.substitute(sizes), right.substitute(sizes))
                            .ifPresent(size -> sizes.put(result, size));
                    yield 0;
                }
                case OpKind.Effect _, OpKind.Arithmetic _, OpKind.Alias _, OpKind.Given _, OpKind.Empty _ -> 0;
            };
        }
        return count;
    }

    private double stage(Generic stage) {
        int perPoint = stage.payload().nodes().stream()
                .mapToInt(node -> node instanceof Payload.MultiplyAdd ? 2 : node instanceof Payload.Apply ? 1 : 0)
                .sum();
        return perPoint == 0
                ? 0
                : stage.extents().stream().mapToDouble(this::value).reduce(perPoint, (a, b) -> a * b);
    }

    private double value(Dim size) {
        Dim known = size.substitute(sizes);
        return known.isStatic() ? (double) Math.max(0, known.value()) : Double.NaN;
    }
}
