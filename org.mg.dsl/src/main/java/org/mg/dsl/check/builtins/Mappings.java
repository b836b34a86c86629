package org.mg.dsl.check.builtins;

import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.mg.dsl.check.output.Callee;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** {@code map}, which {@code jacobian} is made of too. */
final class Mappings {
    static final Builtin MAP = Builtin.withResults(
                    "map(f, a, more...)",
                    "`f(a[i], more[i]...)` for each `i`, stacked. The calls run as one batched computation.",
                    Mappings::map)
            .taking(Value.Fields.class)
            .taking(Value.Function.class)
            .taking(Value.Labels.class);

    private Mappings() {}

    private static List<Value> map(Arguments call) {
        if (!(call.operand(0).value() instanceof Callee function)) {
            throw call.operand(0)
                    .wrongKind("map: the first argument must be a function")
                    .hint("give a def's name, or a lambda such as row => sum(row)");
        }
        List<Operand> operands = call.operands(1, call.count());
        Dim count = commonLength(call, operands);
        List<Value> inputs = Each.map(
                operands,
                operand -> operand.value()
                        .mapTensors(tensor -> call.steps()
                                .respell(operand.with(tensor), tensor.shape().with(0, count))));
        Expr.Call each = new Expr.Call(
                new Expr.Name(function.name(), call.written(0).span()),
                call.call().arguments().subList(1, call.count()),
                call.span());
        return over(
                call,
                count,
                inputs,
                rows -> function.call(
                        each,
                        Streams.zip(operands.stream(), rows.stream(), (operand, row) -> List.of(operand.with(row)))
                                .toList(),
                        call.out()));
    }

    private static Dim commonLength(Arguments call, List<Operand> operands) {
        List<Operand> leaves = operands.stream()
                .flatMap(operand -> Records.leavesByName(operand).stream())
                .map(Operand::unlabelled)
                .toList();
        Operand first = leaves.getFirst();
        Optional<Dim> count = Optional.empty();
        for (Operand leaf : leaves) {
            if (leaf.shape().rank() == 0) {
                throw call.mismatch("map goes over the first axis, which a scalar lacks", leaf);
            }
            Dim length = leaf.shape().dim(0);
            Dim common = count.orElse(length);
            count = call.steps().agree(common, length, call.span(), call.differ(first.shape(), leaf.shape()));
            if (count.isEmpty()) {
                throw call.mismatch(
                                "cannot map over shapes " + first.shape() + " and " + leaf.shape()
                                        + ": their first dimensions differ",
                                first,
                                leaf)
                        .tracing(common, length);
            }
        }
        return count.orElseThrow();
    }

    /** The stacked results of a body for each row of the inputs, whose first dimension is the count. */
    static List<Value> over(Arguments call, Dim count, List<Value> inputs, UnaryOperator<List<Value>> body) {
        Steps steps = call.steps();
        Symbol boundary = Symbol.unknownSize(call.span());
        List<Value> rows = Each.map(
                inputs,
                input ->
                        input.mapTensors(tensor -> steps.variable(tensor.shape().drop(1), call.span())));
        List<Value> yields = new ArrayList<>();
        List<Step> block = steps.repeated(() -> body.apply(rows)
                .forEach(result -> yields.add(
                        result instanceof Value.Invalid ? result : steps.tensors(new Operand(result, call.span())))));
        if (Each.any(yields, Value.Invalid.class::isInstance)) {
            return List.of(new Value.Invalid());
        }
        Map<Dim, Symbol> sizes = new LinkedHashMap<>();
        UnaryOperator<Dim> outside = dim -> dim.isOlderThan(boundary)
                ? dim
                : Dim.of(sizes.computeIfAbsent(dim, _ -> Symbol.unknownDimension(call.span())));
        List<Value> results = Each.map(
                yields,
                row -> row.mapTensors(tensor ->
                        steps.variable(Shape.of(count).concat(tensor.shape().map(outside)), call.span())));
        steps.add(new Step.Mapping(
                count,
                Value.tensors(inputs),
                Value.tensors(rows),
                new Step.Block(block, Value.tensors(yields)),
                Value.tensors(results),
                List.copyOf(sizes.values()),
                steps.place(call.span())));
        return results;
    }
}
