package org.mg.codegen.mlir.read;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** The operations of the mg dialect that are an {@link Algorithm}, such as {@code mg.sort} and {@code mg.lu}. */
record AlgorithmOps(ValueTable values, MlirOp op) {
    /** False if the operation is of another kind. */
    boolean read() {
        Optional<Algorithm> named = Stream.of(Algorithm.values())
                .filter(algorithm -> op.name().equals("mg." + algorithm.mnemonic()))
                .findFirst();
        named.ifPresent(this::read);
        return named.isPresent();
    }

    private void read(Algorithm algorithm) {
        op.requireCounts(algorithm.operands().size(), algorithm.results().size());
        List<Tensor> given = values.tensors(op, op.operands());
        int batch = Math.max(
                0, given.getFirst().rank() - algorithm.operands().getFirst().length());
        // An axis of the batch is labelled with its position, and any other with its letter.
        List<List<Integer>> labels = Each.map(
                algorithm.operands(),
                letters -> IntStream.concat(IntStream.range(0, batch), letters.chars())
                        .boxed()
                        .toList());
        for (int i = 0; i < given.size(); i++) {
            if (given.get(i).rank() != labels.get(i).size()) {
                throw op.error("needs an operand of rank " + labels.get(i).size() + ", not "
                        + op.operand(i).type());
            }
        }
        Map<Integer, Dim> dims = values.agreed(op, agreement -> agreement.contraction(labels, Tensor.shapes(given)));
        IntFunction<Dim> size = label -> requireNonNull(dims.get(label));
        if (dims.containsKey((int) 'r')) {
            Dim lesser = values.out.lesser(size.apply('m'), size.apply('n'));
            values.agreed(op, agreement -> agreement.same(Shape.of(size.apply('r')), Shape.of(lesser)));
        }
        List<Tensor> operands = Streams.zip(
                        given.stream(),
                        labels.stream(),
                        (tensor, own) -> values.out.respell(tensor, new Shape(Each.map(own, size::apply))))
                .toList();
        Streams.forEachPair(
                op.results().stream(),
                values.out.run(algorithm, operands).stream(),
                (name, result) -> values.define(op, name, result));
    }
}
