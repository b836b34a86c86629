package org.mg.interpreter;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/** Runs an {@link Algorithm} on each vector or matrix of a batch in turn, always in f64. */
record Algorithms(Sums.Method sums) {
    List<Node> apply(Algorithm algorithm, List<Node> operands, List<long[]> shapes) {
        long[] first = operands.getFirst().shape();
        int batch = first.length - algorithm.operands().getFirst().length();
        int count = Points.count(Arrays.copyOf(first, batch));
        List<Node> stacks = Each.map(
                operands,
                operand -> Primitives.reshape(
                        operand,
                        Longs.concat(
                                new long[] {count},
                                Arrays.copyOfRange(operand.shape(), batch, operand.shape().length))));
        List<List<Node>> each = IntStream.range(0, count)
                .mapToObj(index -> Rounding.to(
                        ElementType.F64, () -> one(algorithm, Each.map(stacks, stack -> Primitives.row(stack, index)))))
                .toList();
        return IntStream.range(0, shapes.size())
                .mapToObj(i ->
                        Primitives.reshape(Primitives.join(Each.map(each, results -> results.get(i))), shapes.get(i)))
                .toList();
    }

    private List<Node> one(Algorithm algorithm, List<Node> operands) {
        Node a = operands.getFirst();
        Node b = operands.getLast();
        LinearAlgebra algebra = new LinearAlgebra(sums);
        return switch (algorithm) {
            case CUMSUM -> List.of(running(ScalarFunction.ADD, a));
            case CUMPROD -> List.of(running(ScalarFunction.MUL, a));
            case SORT -> List.of(Primitives.pick(a, order(a.data()), a.shape()));
            case ARGSORT ->
                List.of(Node.of(
                        a.shape(),
                        Arrays.stream(order(a.data())).asDoubleStream().toArray(),
                        List.of()));
            case FFT -> Fourier.of(a, b);
            case LU -> new Elimination(Grids.of(a)).results();
            case SOLVE -> List.of(algebra.solve(a, b));
            case SOLVE_LOWER, SOLVE_UPPER -> algebra.triangular(a, b, algorithm == Algorithm.SOLVE_LOWER);
            case DET -> List.of(algebra.determinant(a));
            case LOGDET -> List.of(algebra.logDeterminant(a));
            case CHOLESKY -> algebra.cholesky(a);
            case QR -> algebra.qr(a);
            case EIGH -> algebra.eigh(a);
            case SVD -> algebra.svd(a);
            case LSTSQ -> List.of(algebra.leastSquares(a, b));
            case RECURRENCE, SOLVE_TRANSPOSED, COFACTORS ->
                throw new IllegalArgumentException("only the compiler's derivatives use " + algorithm);
        };
    }

    private static Node running(ScalarFunction function, Node vector) {
        List<Node> totals = new ArrayList<>();
        for (int i = 0; i < vector.data().length; i++) {
            Node element = Primitives.row(vector, i);
            totals.add(i == 0 ? element : Scalars.apply(function, totals.getLast(), element));
        }
        return Primitives.join(totals);
    }

    /** Adding 0 makes the two zeros equal, and Java already puts NaN last. */
    static int[] order(double[] keys) {
        return IntStream.range(0, keys.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> keys[i] + 0.0))
                .mapToInt(i -> i)
                .toArray();
    }
}
