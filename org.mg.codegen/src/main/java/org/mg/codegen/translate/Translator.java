package org.mg.codegen.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.util.Each;

/** From a checked program to the mg IR. */
public final class Translator {
    private final Map<Definition, Func> functions = new HashMap<>();
    private final boolean strictFp;

    public Translator(boolean strictFp) {
        this.strictFp = strictFp;
    }

    public Program.Export export(Definition definition) {
        return new Program.Export(function(definition), Each.map(definition.parameters(), Definition.Parameter::name));
    }

    public Func function(Definition definition) {
        Func function = functions.get(definition);
        if (function == null) {
            function = new Body(new Builder(definition.element(), definition.span())).translate(definition);
            functions.put(definition, function);
        }
        return function;
    }

    private final class Body {
        private final Builder out;
        private final Operations operations;
        private final Map<Variable, Tensor> tensors = new HashMap<>();
        private final Set<Variable> differentiated = new HashSet<>();

        Body(Builder out) {
            this.out = out;
            this.operations = new Operations(out, strictFp);
        }

        Func translate(Definition definition) {
            differentiated.addAll(definition.differentiated());
            List<Variable> variables = Each.map(definition.parameters(), Definition.Parameter::variable);
            List<Tensor> parameters = Each.map(variables, variable -> new Tensor(variable.type()));
            bind(variables, parameters);
            Block body = out.block(() -> steps(definition.body(), definition.results()));
            Func.Head head = new Func.Head(
                    definition.name(),
                    definition.sizeParameters(),
                    parameters,
                    definition.element(),
                    definition.span());
            return new Func(head, body, definition.sizeResults());
        }

        private List<Tensor> steps(List<Step> steps, List<Variable> yields) {
            for (Step step : steps) {
                out.at(step.span());
                step(step);
            }
            return tensors(yields);
        }

        private void step(Step step) {
            switch (step) {
                case Step.Compute(var result, var operation, var operands, var _) -> {
                    Tensor tensor = operations.translate(operation, tensors(operands), result.shape());
                    // An operation may turn out to be its operand, but grad tells the two bindings apart.
                    tensors.put(
                            result,
                            differentiated.contains(result)
                                    ? out.add(new OpKind.Respell(), tensor.shape(), tensor)
                                    : tensor);
                }
                case Step.Require(var condition, var failure, var _) -> effect(new OpKind.Check(condition, failure));
                case Step.RequireWhole(var values, var low, var high, var headline, var _) ->
                    effect(new OpKind.CheckWhole(low, high, headline), values);
                case Step.DefineSize(var result, var operator, var left, var right, var _) ->
                    effect(new OpKind.DefineSize(result, operator, left, right));
                case Step.ReadSize(var result, var source, var _) -> effect(new OpKind.ReadSize(result), source);
                case Step.Call call ->
                    add(
                            new OpKind.Call(function(call.callee()), call.sizes(), call.sizeResults()),
                            call.arguments(),
                            call.results());
                case Step.Loop loop -> loop(loop);
                case Step.Grad(var output, var derivatives, var _) ->
                    add(
                            new OpKind.Grad(),
                            Stream.concat(
                                            Stream.of(output),
                                            derivatives.stream().map(Step.Derivative::binding))
                                    .toList(),
                            Each.map(derivatives, Step.Derivative::result));
                case Step.Print print -> print(print);
                case Step.Load(var result, var dimensions, var path, var _) ->
                    add(new OpKind.Load(dimensions, path), List.of(), List.of(result));
                case Step.Save(var tensor, var path, var _) -> effect(new OpKind.Save(path), tensor);
            }
        }

        private void loop(Step.Loop loop) {
            List<Step.Carry> carries = loop.carries();
            List<Tensor> last = out.loop(
                    loop.counter(), loop.count(), tensors(Lists.transform(carries, Step.Carry::initial)), carried -> {
                        bind(Lists.transform(carries, Step.Carry::current), carried);
                        return steps(loop.body(), Lists.transform(carries, Step.Carry::next));
                    });
            bind(Lists.transform(carries, Step.Carry::last), last);
        }

        private void print(Step.Print print) {
            List<Optional<String>> items = new ArrayList<>();
            List<Variable> shown = new ArrayList<>();
            for (Step.Item item : print.items()) {
                switch (item) {
                    case Step.Text(String text) -> items.add(Optional.of(text));
                    case Step.Shown(Variable tensor) -> {
                        items.add(Optional.empty());
                        shown.add(tensor);
                    }
                }
            }
            add(new OpKind.Print(List.copyOf(items)), shown, List.of());
        }

        private void effect(OpKind kind, Variable... operands) {
            add(kind, List.of(operands), List.of());
        }

        private void add(OpKind kind, List<Variable> operands, List<Variable> results) {
            bind(results, out.add(kind, tensors(operands), Lists.transform(results, Variable::shape)));
        }

        private void bind(List<Variable> variables, List<Tensor> values) {
            for (int i = 0; i < variables.size(); i++) {
                tensors.put(variables.get(i), values.get(i));
            }
        }

        private List<Tensor> tensors(List<Variable> variables) {
            return Each.map(variables, variable -> requireNonNull(tensors.get(variable)));
        }
    }
}
