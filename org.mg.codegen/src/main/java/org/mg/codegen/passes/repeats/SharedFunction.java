package org.mg.codegen.passes.repeats;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * The one function that replaces all the repeats of a sequence.
 *
 * @param passed the positions of the inputs that are parameters. The others are numbers that all uses agree on.
 */
record SharedFunction(Func function, List<Integer> passed) {
    static SharedFunction of(String name, ElementType element, List<OpSequence> uses, BlockLiterals literals) {
        OpSequence first = uses.getFirst();
        Span span = span(first);
        Builder out = new Builder(element, span);
        Rewriter copier = new Rewriter(out);
        List<Integer> passed = new ArrayList<>();
        List<Tensor> parameters = new ArrayList<>();
        Block body = out.block(() -> {
            for (int i = 0; i < first.inputs().size(); i++) {
                Tensor input = first.inputs().get(i);
                Optional<OpKind.Fill> number = literals.number(input);
                if (number.isPresent() && isSameInAll(uses, i)) {
                    copier.bind(List.of(input), List.of(out.add(number.get(), input.shape())));
                } else {
                    passed.add(i);
                    parameters.add(new Tensor(input.shape()));
                }
            }
            copier.bind(Each.select(first.inputs(), passed), parameters);
            return copier.block(new Block(
                    Each.map(
                            first.ops(),
                            op -> new Op(
                                    op.kind(), Each.map(op.operands(), literals::canonical), op.results(), op.span())),
                    first.outputs()));
        });
        Func.Head head = new Func.Head(name, List.of(), List.copyOf(parameters), element, span, false);
        return new SharedFunction(new Func(head, body, List.of()), List.copyOf(passed));
    }

    private static boolean isSameInAll(List<OpSequence> uses, int input) {
        return uses.stream().map(use -> use.inputs().get(input)).distinct().count() == 1;
    }

    Op callFor(OpSequence use) {
        return new Op(
                new OpKind.Call(function, List.of(), List.of()),
                Each.select(use.inputs(), passed),
                use.outputs(),
                span(use));
    }

    private static Span span(OpSequence sequence) {
        return sequence.ops().getFirst().span();
    }
}
