package org.mg.interpreter;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;
import org.mg.runtime.Array;
import org.mg.runtime.Host;
import org.mg.runtime.RunFailure;

/** One call of a definition, with the values of its variables and symbols. */
final class Activation {
    private final Interpreter interpreter;
    private final Host host;
    private final Set<Variable> watched;
    private final Map<Variable, Node> tensors = new HashMap<>();
    private final Map<Symbol, Long> sizes = new HashMap<>();

    /** Is asked to bind a variable or a symbol that is read before it has a value. Only a {@link Resumption} does that. */
    Consumer<Object> onMissing = _ -> {};

    Activation(Interpreter interpreter, Definition definition) {
        this(interpreter, interpreter.differentiated(definition));
    }

    Activation(Interpreter interpreter, Set<Variable> watched) {
        this.interpreter = interpreter;
        this.host = interpreter.host;
        this.watched = watched;
    }

    /** Gives the jump that left them, if one did. */
    Optional<Step.Jump> steps(List<Step> steps) {
        for (Step step : steps) {
            Optional<Step.Jump> jump = traced(step);
            if (jump.isPresent()) {
                return jump;
            }
        }
        return Optional.empty();
    }

    /** The steps in a branch have all the callers that the branch has. Those in a loop or a def do not. */
    private Optional<Step.Jump> traced(Step step) {
        try {
            return step(step);
        } catch (Points.TooLarge | OutOfMemoryError _) {
            String size = step instanceof Step.Compute compute
                    ? "a tensor of " + Array.count(shapeOf(compute.result())) + " elements is too large; "
                    : "";
            throw new RunFailure("mg.alloc: not enough memory\n  at " + step.span() + ": " + size
                    + "the reference device is for small tensors"
                    + step.span().callers().text());
        } catch (RunFailure failure) {
            throw step instanceof Step.If || step instanceof Step.Returning
                    ? failure
                    : failure.reachedThrough(step.span().callers().text());
        }
    }

    private Optional<Step.Jump> step(Step step) {
        Optional<Step.Jump> left = Optional.empty();
        switch (step) {
            case Step.Compute(var result, var operation, var operands, var _) ->
                bind(result, new Evaluation(tensors(operands), shapeOf(result), this::size, interpreter).of(operation));
            case Step.Apply(var algorithm, var operands, var results, var _) ->
                bind(
                        results,
                        new Algorithms(interpreter.sums)
                                .apply(algorithm, tensors(operands), Each.map(results, this::shapeOf)));
            case Step.Require(var condition, var failure, var span) -> {
                if (!condition.holds(size(condition.left()), size(condition.right()))) {
                    throw new RunFailure(failure.message(span, this::size));
                }
            }
            case Step.RequireWhole require -> requireWhole(require);
            case Step.Assert(var holds, var complaint, var shown, var span) ->
                host.require(complaint.at(span), arrays(Each.concat(List.of(holds), shown)));
            case Step.DefineSize(var result, var operator, var first, var second, var _) ->
                sizes.put(result, operator.apply(size(first), size(second)));
            case Step.ReadSize(var result, var source, var _) ->
                sizes.put(result, (long) tensor(source).data()[0]);
            case Step.Call call -> call(call);
            case Step.Jump jump -> left = Optional.of(jump);
            case Step.Loop loop -> left = loop(loop);
            case Step.If choice -> left = branch(choice);
            case Step.Returning(var body, var results, var own, var _) ->
                bind(results, own, tensors(steps(body).orElseThrow().values()));
            case Step.Mapping map -> map(map);
            case Step.Grad(var output, var derivatives, var _) ->
                bind(
                        Lists.transform(derivatives, Step.Derivative::result),
                        tensor(output)
                                .gradients(
                                        tensors(Lists.transform(derivatives, Step.Derivative::binding)),
                                        interpreter.sums));
            case Step.Print(var items, var operands, var _) -> host.print(items, arrays(operands));
            case Step.Load(var result, var dimensions, var path, var member, var span) ->
                bind(
                        List.of(result),
                        dimensions,
                        List.of(Node.constant(
                                host.load(Rounding.precision(), path, member, dimensions.size(), span.toString()))));
            case Step.Save(var value, var path, var operands, var span) ->
                host.save(value, path, arrays(operands), span.toString());
        }
        return left;
    }

    private void requireWhole(Step.RequireWhole require) {
        host.requireWhole(
                tensor(require.values()).array(),
                size(require.low()),
                size(require.high()),
                require.headline(),
                require.span().toString());
    }

    private void call(Step.Call call) {
        Definition callee = call.callee();
        Activation inner = new Activation(interpreter, callee);
        int outerWatches = interpreter.watches;
        Streams.forEachPair(
                callee.sizeParameters().stream(), call.sizes().stream().map(this::size), inner.sizes::put);
        inner.bind(Lists.transform(callee.parameters(), Definition.Parameter::variable), tensors(call.arguments()));
        inner.steps(callee.body());
        Streams.forEachPair(
                call.sizeResults().stream(), callee.sizeResults().stream().map(inner::size), sizes::put);
        bind(call.results(), interpreter.leaveBlock(outerWatches, inner.tensors(callee.results())));
    }

    private Optional<Step.Jump> branch(Step.If choice) {
        Step.Block taken = tensor(choice.condition()).data()[0] != 0 ? choice.then() : choice.otherwise();
        Optional<Step.Jump> jump = steps(taken.steps());
        if (jump.isEmpty()) {
            bind(choice.results(), choice.sizes(), tensors(taken.yields()));
        }
        return jump;
    }

    private Optional<Step.Jump> loop(Step.Loop loop) {
        List<Step.Carry> carries = loop.carries();
        List<Node> carried = tensors(Lists.transform(carries, Step.Carry::initial));
        int outerWatches = interpreter.watches;
        boolean goesOn = true;
        for (long i = 0, count = loop.count().map(this::size).orElse(Long.MAX_VALUE); i < count && goesOn; i++) {
            sizes.put(loop.counter(), i);
            bind(Lists.transform(carries, Step.Carry::current), carried);
            Optional<Step.Jump> jump = iteration(loop.body(), loop.counting(), i);
            Step.Jump.Kind ending = jump.map(Step.Jump::kind).orElse(Step.Jump.Kind.CONTINUE);
            if (ending == Step.Jump.Kind.RETURN) {
                return jump;
            }
            goesOn = ending == Step.Jump.Kind.CONTINUE;
            carried = interpreter.leaveBlock(
                    outerWatches,
                    tensors(jump.map(Step.Jump::values).orElse(Lists.transform(carries, Step.Carry::next))));
        }
        bind(Lists.transform(carries, Step.Carry::last), carried);
        return Optional.empty();
    }

    private Optional<Step.Jump> iteration(List<Step> body, Counting counting, long index) {
        try {
            return steps(body);
        } catch (RunFailure failure) {
            throw failure.reachedThrough(counting.text() + size(counting.at(Dim.of(index))));
        }
    }

    private void map(Step.Mapping map) {
        List<List<Node>> stacks = Each.map(map.results(), _ -> new ArrayList<>());
        int outerWatches = interpreter.watches;
        map.sizes().forEach(size -> sizes.put(size, 0L));
        for (long row = 0; row < size(map.count()); row++) {
            int index = (int) row;
            bind(map.rows(), Each.map(tensors(map.inputs()), input -> Primitives.row(input, index)));
            iteration(map.body().steps(), Counting.rows(0, map.span()), row);
            Streams.forEachPair(
                    stacks.stream(),
                    interpreter.leaveBlock(outerWatches, tensors(map.body().yields())).stream(),
                    (stack, next) -> {
                        stack.add(next);
                        if (!Arrays.equals(stack.getFirst().shape(), next.shape())) {
                            Failure uneven = Step.Mapping.unevenResults(
                                    Shape.ofSizes(stack.getFirst().shape()), Shape.ofSizes(next.shape()));
                            throw new RunFailure(uneven.message(map.span(), this::size)
                                    + Counting.rows(0, map.span()).text()
                                    + index);
                        }
                    });
        }
        bind(
                map.results(),
                map.sizes(),
                Streams.zip(
                                stacks.stream(),
                                map.results().stream(),
                                (stack, result) -> Primitives.reshape(
                                        Primitives.join(stack),
                                        stack.isEmpty()
                                                ? shapeOf(result)
                                                : Longs.concat(
                                                        new long[] {stack.size()},
                                                        stack.getFirst().shape())))
                        .toList());
    }

    /** The values' shapes give these sizes in the variables' shapes. */
    private void bind(List<Variable> variables, List<Symbol> own, List<Node> values) {
        List<Shape> actual = Lists.transform(values, value -> Shape.ofSizes(value.shape()));
        own.forEach(size -> sizes.put(
                size,
                Shape.valueOf(size, Lists.transform(variables, Variable::shape), actual)
                        .value()));
        bind(variables, values);
    }

    private void bind(List<Variable> variables, List<Node> values) {
        Streams.forEachPair(variables.stream(), values.stream(), this::bind);
    }

    void bind(Symbol symbol, long value) {
        sizes.put(symbol, value);
    }

    void bind(Variable variable, Node value) {
        interpreter.watches += watched.contains(variable) ? 1 : 0;
        tensors.put(variable, watched.contains(variable) ? value.watched() : value);
    }

    Node tensor(Variable variable) {
        if (!tensors.containsKey(variable)) {
            onMissing.accept(variable);
        }
        return requireNonNull(tensors.get(variable));
    }

    private List<Node> tensors(List<Variable> variables) {
        return Each.map(variables, this::tensor);
    }

    private List<Array> arrays(List<Variable> variables) {
        return Each.map(tensors(variables), Node::array);
    }

    private long[] shapeOf(Variable variable) {
        return variable.shape().dims().stream().mapToLong(this::size).toArray();
    }

    long size(Dim size) {
        return size.evaluate(symbol -> {
            if (!sizes.containsKey(symbol)) {
                onMissing.accept(symbol);
            }
            return requireNonNull(sizes.get(symbol));
        });
    }
}
