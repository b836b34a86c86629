package org.mg.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.runtime.Array;
import org.mg.runtime.Host;
import org.mg.runtime.RunFailure;

/** Runs a checked program in the plainest way. It shares nothing with the compiler, which is tested against it. */
public final class Interpreter {
    private final Host host;
    private final Sums.Method sums;
    private final Map<Definition, Set<Variable>> differentiated = new HashMap<>();

    /** How many bindings in the running blocks a {@code grad} may still differentiate by. */
    private int watches;

    private Interpreter(Host host, boolean strictFp) {
        this.host = host;
        this.sums = strictFp ? Sums.Method.IN_ORDER : Sums.Method.COMPENSATED;
    }

    public static void run(CheckedProgram program, Host host, boolean strictFp) {
        Step.saves(program.main().body())
                .forEach(save -> host.checkSave(save.path(), save.span().toString()));
        new Interpreter(host, strictFp).new Activation(program.main())
                .steps(program.main().body());
    }

    private final class Activation {
        private final Set<Variable> watched;
        private final Map<Variable, Node> tensors = new HashMap<>();
        private final Map<Symbol, Long> sizes = new HashMap<>();

        Activation(Definition definition) {
            this.watched = differentiated.computeIfAbsent(definition, _ -> definition.differentiated());
        }

        void steps(List<Step> steps) {
            for (Step step : steps) {
                try {
                    step(step);
                } catch (Points.TooLarge | OutOfMemoryError _) {
                    String size = step instanceof Step.Compute compute
                            ? "a tensor of " + Array.count(shapeOf(compute.result())) + " elements is too large; "
                            : "";
                    throw new RunFailure("mg.alloc: not enough memory\n  at " + step.span() + ": " + size
                            + "the reference device is for small tensors");
                }
            }
        }

        private long[] shapeOf(Variable variable) {
            return variable.shape().dims().stream().mapToLong(this::size).toArray();
        }

        private void step(Step step) {
            switch (step) {
                case Step.Compute(var result, var operation, var operands, var _) ->
                    bind(result, new Evaluation(tensors(operands), shapeOf(result), this::size, sums).of(operation));
                case Step.Require(var condition, var failure, var span) -> {
                    if (!condition.holds(size(condition.left()), size(condition.right()))) {
                        throw new RunFailure(failure.message(span, this::size));
                    }
                }
                case Step.RequireWhole require -> requireWhole(require);
                case Step.DefineSize(var result, var operator, var left, var right, var _) ->
                    sizes.put(result, operator.apply(size(left), size(right)));
                case Step.ReadSize(var result, var source, var _) ->
                    sizes.put(result, (long) tensor(source).data()[0]);
                case Step.Call call -> call(call);
                case Step.Loop loop -> loop(loop);
                case Step.Grad(var output, var derivatives, var _) ->
                    bind(
                            Lists.transform(derivatives, Step.Derivative::result),
                            tensor(output)
                                    .gradients(tensors(Lists.transform(derivatives, Step.Derivative::binding)), sums));
                case Step.Print print ->
                    host.print(print.items().stream().map(this::item).toList());
                case Step.Load(var result, var dimensions, var path, var span) -> {
                    Array loaded = host.load(path, dimensions.size(), span.toString());
                    IntStream.range(0, dimensions.size())
                            .forEach(axis -> sizes.put(dimensions.get(axis), loaded.shape()[axis]));
                    bind(result, Node.constant(loaded));
                }
                case Step.Save(var tensor, var path, var span) ->
                    host.save(path, tensor(tensor).array(), span.toString());
            }
        }

        private void requireWhole(Step.RequireWhole require) {
            long low = size(require.low());
            long high = size(require.high());
            for (double value : tensor(require.values()).data()) {
                if (!(value >= (double) low && value < (double) high && value == Math.rint(value))) {
                    host.failWhole(
                            value, low, high, require.headline(), require.span().toString());
                }
            }
        }

        private void call(Step.Call call) {
            Definition callee = call.callee();
            Activation inner = new Activation(callee);
            int outerWatches = watches;
            IntStream.range(0, call.sizes().size())
                    .forEach(i -> inner.sizes.put(
                            callee.sizeParameters().get(i), size(call.sizes().get(i))));
            inner.bind(Lists.transform(callee.parameters(), Definition.Parameter::variable), tensors(call.arguments()));
            inner.steps(callee.body());
            IntStream.range(0, call.sizeResults().size())
                    .forEach(i -> sizes.put(
                            call.sizeResults().get(i),
                            inner.size(callee.sizeResults().get(i))));
            bind(call.results(), leaveBlock(outerWatches, inner.tensors(callee.results())));
        }

        private void loop(Step.Loop loop) {
            List<Step.Carry> carries = loop.carries();
            List<Node> carried = tensors(Lists.transform(carries, Step.Carry::initial));
            int outerWatches = watches;
            for (long i = 0, count = size(loop.count()); i < count; i++) {
                sizes.put(loop.counter(), i);
                bind(Lists.transform(carries, Step.Carry::current), carried);
                steps(loop.body());
                carried = leaveBlock(outerWatches, tensors(Lists.transform(carries, Step.Carry::next)));
            }
            bind(Lists.transform(carries, Step.Carry::last), carried);
        }

        /**
         * Drops the results' graph once no {@code grad} can need it, so that a training loop's memory does not grow.
         */
        private List<Node> leaveBlock(int outerWatches, List<Node> results) {
            watches = outerWatches;
            return watches == 0 ? results.stream().map(Node::detached).toList() : results;
        }

        private Host.Item item(Step.Item item) {
            return switch (item) {
                case Step.Text(String text) -> new Host.Text(text);
                case Step.Shown(Variable variable) ->
                    new Host.Shown(tensor(variable).array());
            };
        }

        private void bind(List<Variable> variables, List<Node> values) {
            IntStream.range(0, variables.size()).forEach(i -> bind(variables.get(i), values.get(i)));
        }

        private void bind(Variable variable, Node value) {
            watches += watched.contains(variable) ? 1 : 0;
            tensors.put(variable, watched.contains(variable) ? value.watched() : value);
        }

        private Node tensor(Variable variable) {
            return requireNonNull(tensors.get(variable));
        }

        private List<Node> tensors(List<Variable> variables) {
            return variables.stream().map(this::tensor).toList();
        }

        private long size(Dim size) {
            return size.evaluate(symbol -> requireNonNull(sizes.get(symbol)));
        }
    }
}
