package org.mg.codegen.translate;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/** Translates the steps of one definition. {@link ControlFlow} does those that branch or repeat. */
final class BodyTranslator {
    private final Translator program;
    private final Definition definition;
    private final Builder out;
    private final Operations operations;
    private final ControlFlow control;
    private final Map<Variable, Tensor> tensors = new HashMap<>();
    private final Set<Variable> differentiated;

    BodyTranslator(Translator program, Definition definition) {
        this.program = program;
        this.definition = definition;
        this.out = new Builder(program.element(), definition.span());
        this.operations = new Operations(out, program.strictFp(), program.mapsTables());
        this.control = new ControlFlow(this, out);
        this.differentiated = definition.differentiated();
    }

    Func function() {
        List<Variable> variables = Each.map(definition.parameters(), Definition.Parameter::variable);
        List<Tensor> parameters = Each.map(variables, variable -> new Tensor(variable.shape()));
        bind(variables, parameters);
        Block body = out.block(() -> block(new Step.Block(definition.body(), definition.results())));
        Func.Head head = new Func.Head(
                definition.name(), definition.sizeParameters(), parameters, program.element(), definition.span());
        return new Func(head, body, definition.sizeResults());
    }

    /** Of one that no jump leaves. */
    List<Tensor> block(Step.Block block) {
        block.steps().forEach(this::step);
        return tensors(block.yields());
    }

    /** Of one that no jump leaves. */
    void step(Step step) {
        out.at(step.span());
        switch (step) {
            case Step.Compute(var result, var operation, var operands, var _) ->
                define(result, operations.translate(operation, tensors(operands), result.shape()));
            case Step.Apply(var algorithm, var operands, var results, var _) ->
                add(new OpKind.Apply(algorithm), operands, results);
            case Step.Require(var condition, var failure, var _) -> effect(new OpKind.Check(condition, failure));
            case Step.RequireWhole(var values, var low, var high, var headline, var _) ->
                effect(new OpKind.CheckWhole(low, high, headline), values);
            case Step.DefineSize(var result, var operator, var left, var right, var _) ->
                effect(new OpKind.DefineSize(result, operator, left, right));
            case Step.ReadSize(var result, var source, var _) -> effect(new OpKind.ReadSize(result), source);
            case Step.Call call ->
                add(
                        new OpKind.Call(program.function(call.callee()), call.sizes(), call.sizeResults()),
                        call.arguments(),
                        call.results());
            case Step.Loop loop -> control.loop(loop);
            case Step.If choice -> control.branch(choice);
            case Step.Returning def -> control.returning(def);
            case Step.Jump _ -> throw new IllegalArgumentException("nothing catches the jump at " + step.span());
            case Step.Mapping map -> mapping(map);
            case Step.Grad(var output, var derivatives, var _) ->
                add(
                        new OpKind.Grad(),
                        Each.concat(List.of(output), Each.map(derivatives, Step.Derivative::binding)),
                        Each.map(derivatives, Step.Derivative::result));
            case Step.Assert(var holds, var complaint, var shown, var _) ->
                add(new OpKind.Assert(complaint), Each.concat(List.of(holds), shown), List.of());
            case Step.Print(var items, var operands, var _) -> add(new OpKind.Print(items), operands, List.of());
            case Step.Load(var result, var dimensions, var path, var member, var _) ->
                add(new OpKind.Load(dimensions, path, member), List.of(), List.of(result));
            case Step.Save(var value, var path, var operands, var _) ->
                add(new OpKind.Save(value, path), operands, List.of());
        }
    }

    /** The rows are taken inside, so that a grad there can follow them back to the inputs. */
    private void mapping(Step.Mapping map) {
        Symbol index = Symbol.unknownDimension(map.span());
        Region region = out.region(List.of(index), List.of(), _ -> {
            out.at(map.span().alone());
            bind(map.rows(), Each.map(tensors(map.inputs()), input -> out.row(input, Dim.of(index))));
            return block(map.body());
        });
        add(new OpKind.Mapping(map.count(), region, map.sizes()), List.of(), map.results());
    }

    private void effect(OpKind kind, Variable... operands) {
        add(kind, List.of(operands), List.of());
    }

    private void add(OpKind kind, List<Variable> operands, List<Variable> results) {
        bind(results, out.add(kind, tensors(operands), Lists.transform(results, Variable::shape)));
    }

    /** The tensor may be another variable's too, but grad tells the two bindings apart. */
    private void define(Variable variable, Tensor tensor) {
        tensors.put(
                variable,
                differentiated.contains(variable) ? out.add(new OpKind.Respell(), tensor.shape(), tensor) : tensor);
    }

    /** Defines variables whose shapes have these sizes in them, which the values' shapes give. */
    void define(List<Variable> variables, List<Symbol> sizes, List<Tensor> values) {
        for (Symbol size : sizes) {
            Dim actual = Shape.valueOf(size, Each.map(variables, Variable::shape), Tensor.shapes(values));
            effect(new OpKind.DefineSize(size, SizeOperator.ADD, actual, Dim.ZERO));
        }
        Streams.forEachPair(
                variables.stream(),
                values.stream(),
                (variable, value) -> define(variable, out.respell(value, variable.shape())));
    }

    /** The values are tensors of their own. */
    void bind(List<Variable> variables, List<Tensor> values) {
        for (int i = 0; i < variables.size(); i++) {
            tensors.put(variables.get(i), values.get(i));
        }
    }

    Tensor tensor(Variable variable) {
        return requireNonNull(tensors.get(variable));
    }

    List<Tensor> tensors(List<Variable> variables) {
        return Each.map(variables, this::tensor);
    }
}
