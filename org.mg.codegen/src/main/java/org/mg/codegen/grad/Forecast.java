package org.mg.codegen.grad;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.grad.Sketch.Call;
import org.mg.codegen.grad.Sketch.Scalar;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.OperationBudget;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Interruption;

/**
 * Counts ops that expanding {@code grad} is certain to add, without building them. Each order of a derivative multiplies
 * them, so a short program can be far past the limit. It errs low: it ignores shapes, and takes a loop for one pass
 * through its body.
 */
final class Forecast {
    private final OperationBudget budget;
    private final SketchRules rules;
    private final Map<Func, Call> callees = new HashMap<>();
    private Span span;

    private Forecast(OperationBudget budget, Span start) {
        this.budget = budget;
        this.span = start;
        this.rules = new SketchRules(scalarRules(), this::countOp);
    }

    static void spend(Program program, OperationBudget budget) {
        List<Func> functions = program.functions();
        functions.forEach(new Forecast(budget, functions.getFirst().head().span())::function);
    }

    private void countOp() {
        Interruption.check();
        budget.spend(span);
    }

    private void function(Func function) {
        Tracer tracer = new Tracer(function.parameters(), this::countOp);
        int[] results = tracer.block(function.body());
        if (results.length == 1) {
            callees.put(function, new Call(tracer.sketch, results[0]));
        }
    }

    /** The true rules, traced on placeholders. */
    private Map<ScalarFunction, List<Call>> scalarRules() {
        Map<ScalarFunction, List<Call>> traced = new EnumMap<>(ScalarFunction.class);
        for (ScalarFunction function : ScalarFunction.values()) {
            traced.put(
                    function,
                    IntStream.range(0, function.arity())
                            .mapToObj(operand -> scalarRule(function, operand))
                            .toList());
        }
        return traced;
    }

    private Call scalarRule(ScalarFunction function, int operand) {
        int arity = function.arity();
        Builder out = new Builder(span);
        // Known numbers, since a power with a known exponent has the shorter rule.
        List<Tensor> parameters =
                Stream.generate(() -> out.number(2)).limit(arity + 2).toList();
        ScalarRules real =
                new ScalarRules(out, parameters.subList(0, arity), parameters.get(arity), parameters.getLast());
        Block body = out.block(() ->
                List.of(function.passesGradientTo(operand) ? real.contribution(function, operand) : out.number(0)));
        Tracer tracer = new Tracer(parameters, () -> {});
        return new Call(tracer.sketch, tracer.block(body)[0]);
    }

    /** Writes one function's ops into a sketch. */
    private final class Tracer {
        private final Sketch sketch;
        private final Map<Tensor, Integer> values = new HashMap<>();

        Tracer(List<Tensor> parameters, Runnable countOp) {
            sketch = new Sketch(parameters.size(), countOp);
            parameters.forEach(parameter -> values.put(parameter, values.size()));
        }

        int[] block(Block block) {
            block.ops().forEach(this::op);
            return values(block.yields());
        }

        private void op(Op op) {
            span = op.span();
            int[] operands = values(op.operands());
            switch (op.kind()) {
                case OpKind.Grad _ ->
                    name(
                            op.results(),
                            rules.sweep(
                                    sketch,
                                    Arrays.copyOfRange(operands, 1, operands.length),
                                    operands[0],
                                    sketch.add(Sketch.NAME)));
                case OpKind.Loop loop -> {
                    name(loop.carried(), operands);
                    name(op.results(), block(loop.body()));
                }
                case OpKind.Elementwise(ScalarFunction function) -> define(op, new Scalar(function), operands);
                case OpKind.Contract _
                when operands.length > 1 -> define(op, new Scalar(ScalarFunction.MUL), operands[0], operands[1]);
                case OpKind.Call call
                when callees.containsKey(call.callee()) ->
                    define(op, requireNonNull(callees.get(call.callee())), operands);
                case OpKind.Call _, OpKind.StopGradient _, Kernel _ ->
                    op.results().forEach(result -> values.put(result, sketch.add(Sketch.NAME)));
                default -> define(op, Sketch.SUM, Arrays.copyOf(operands, Math.min(operands.length, 1)));
            }
        }

        private void define(Op op, Sketch.Rule rule, int... operands) {
            op.results().forEach(result -> values.put(result, sketch.add(rule, operands)));
        }

        private void name(List<Tensor> tensors, int[] sources) {
            for (int i = 0; i < tensors.size(); i++) {
                values.put(tensors.get(i), sketch.add(Sketch.NAME, sources[i]));
            }
        }

        private int[] values(List<Tensor> tensors) {
            return tensors.stream()
                    .mapToInt(tensor -> requireNonNull(values.get(tensor)))
                    .toArray();
        }
    }
}
