package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.ViewPatterns;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Shape;

/** Passes the adjoint of one op's result on to its operands. That adjoint is {@code g}. */
record TensorRules(Backward backward, Builder out, Op op, Tensor g) {
    void pullBack(OpKind.Alias alias) {
        Tensor source = op.operand(0);
        backward.add(source, () -> switch (alias) {
            case OpKind.Respell _ -> out.respell(g, source.shape());
            case OpKind.Reshape _ -> out.reshape(g, source.shape());
        });
    }

    void pullBack(OpKind.Arithmetic arithmetic) {
        Tensor first = op.operand(0);
        switch (arithmetic) {
            case OpKind.Elementwise(ScalarFunction function) -> elementwise(function);
            case OpKind.Reduce reduce
            when reduce.reduction() == Reduction.SUM -> backward.add(first, () -> out.broadcast(g, first.shape()));
            case OpKind.Reduce reduce -> backward.add(first, () -> sharedAmongTies(first, reduce.axes()));
            case OpKind.Contract contract ->
                IntStream.range(0, op.operands().size())
                        .forEach(i -> backward.add(op.operand(i), () -> factor(contract, i)));
            case OpKind.View(List<Index.Affine> indices) -> view(first, indices);
            case OpKind.Update(List<Index.Affine> indices, boolean adds) -> {
                Shape part = op.operand(1).shape();
                backward.add(op.operand(1), () -> out.view(g, indices, part));
                backward.add(first, () -> adds ? g : out.update(g, indices, out.fill(0, part), false));
            }
            case OpKind.Gather(int axis) ->
                backward.update(first, sum -> out.add(new OpKind.Scatter(axis), sum.shape(), sum, op.operand(1), g));
            case OpKind.Scatter(int axis) -> {
                backward.add(
                        op.operand(2),
                        () -> out.add(new OpKind.Gather(axis), op.operand(2).shape(), g, op.operand(1)));
                backward.add(first, () -> g);
            }

            case OpKind.StopGradient _ -> {}
            case OpKind.Fill _, OpKind.FromSize _, OpKind.Iota _, OpKind.Random _, OpKind.Grad _ ->
                throw new IllegalArgumentException("no gradient goes through " + arithmetic);
        }
    }

    private void elementwise(ScalarFunction function) {
        ScalarRules rules = new ScalarRules(out, op.operands(), op.result(), g);
        for (int i = 0; i < function.arity(); i++) {
            int position = i;
            Tensor operand = op.operand(position);
            if (function.passesGradientTo(position)) {
                backward.add(operand, () -> unstretched(rules.contribution(function, position), operand.shape()));
            }
        }
    }

    /** Sums over the axes along which an operand was stretched. */
    private Tensor unstretched(Tensor full, Shape shape) {
        if (full.shape().equals(shape)) {
            return full;
        }
        List<Integer> axes = full.shape().axes().stream()
                .filter(axis -> !full.dim(axis).is(1)
                        && (shape.rank() == 0 || shape.dim(axis).is(1)))
                .toList();
        return out.reshape(out.reduce(Reduction.SUM, axes, full), shape);
    }

    private Tensor sharedAmongTies(Tensor source, List<Integer> axes) {
        Tensor isExtreme = out.apply(ADD, out.apply(EQ, source, op.result()), out.apply(NE, source, source));
        return out.apply(STRONG_MUL, out.apply(DIV, g, out.reduce(Reduction.SUM, axes, isExtreme)), isExtreme);
    }

    /** The same sum of products, with the adjoint in the place of one factor. */
    private Tensor factor(OpKind.Contract contract, int index) {
        List<Tensor> operands = new ArrayList<>(op.operands());
        List<List<Integer>> inputs = new ArrayList<>(contract.inputs());
        Shape shape = operands.set(index, g).shape();
        List<Integer> wanted = inputs.set(index, contract.output());
        List<Integer> present = wanted.stream()
                .filter(label -> inputs.stream().anyMatch(labels -> labels.contains(label)))
                .toList();
        Tensor sum = out.contract(operands, new OpKind.Contract(inputs, present, true));
        return present.equals(wanted)
                ? sum
                : out.view(
                        sum,
                        Index.Affine.along(present.stream().map(wanted::indexOf).toList()),
                        shape);
    }

    private void view(Tensor source, List<Index.Affine> indices) {
        ViewPatterns.permutation(op)
                .ifPresentOrElse(
                        loops -> backward.add(
                                source,
                                () -> out.view(
                                        g,
                                        Index.Affine.along(g.shape().axes().stream()
                                                .map(loops::indexOf)
                                                .toList()),
                                        source.shape())),
                        () -> backward.update(source, sum -> out.update(sum, indices, g, true)));
    }
}
