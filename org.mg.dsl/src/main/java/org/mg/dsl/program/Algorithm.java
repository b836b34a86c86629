package org.mg.dsl.program;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * A computation on whole vectors or matrices that no loop nest expresses, such as a sort or a factorisation.
 *
 * <p>The signature names the last axes of each operand and result, with {@code r} for the lesser of {@code m} and {@code
 * n}. Any axes before those are a batch, which all have in common. An algorithm never fails. One that can meet a bad
 * pivot has a <em>fault</em> as its last result: the position of the first such pivot, from 1, or else 0.
 */
public enum Algorithm {
    CUMSUM("n->n"),
    CUMPROD("n->n"),
    /** {@code y[i] = a[i] * y[i - 1] + b[i]}, with a strong zero. The derivative of a running product is one. */
    RECURRENCE("n,n->n"),
    SORT("n->n"),
    ARGSORT("n->n"),
    /** Of the real and the imaginary parts. */
    FFT("n,n->n,n"),
    /** Gives both triangles in one matrix, the row that each step swapped with its own, and the fault. */
    LU("nn->nn,n,"),
    /**
     * This and the next four take a matrix and then its {@link #LU}. They compute with the factors, and their gradient
     * goes to the matrix, so a forward and a backward pass share one factorisation.
     */
    SOLVE("nn,nn,n,nk->nk"),
    SOLVE_TRANSPOSED("nn,nn,n,nk->nk"),
    DET("nn,nn,n->"),
    LOGDET("nn,nn,n->"),
    /** The derivative of {@link #DET}, which a singular matrix has too. */
    COFACTORS("nn,nn,n->nn"),
    SOLVE_LOWER("nn,nk->nk,"),
    SOLVE_UPPER("nn,nk->nk,"),
    CHOLESKY("nn->nn,"),
    QR("mn->mr,rn"),
    EIGH("nn->n,nn"),
    SVD("mn->mr,r,rn"),
    /** Of a matrix, its {@link #SVD} and the right sides, like {@link #SOLVE}. */
    LSTSQ("mn,mr,r,rn,mk->nk");

    private final ImmutableList<String> operands;
    private final ImmutableList<String> results;

    Algorithm(String signature) {
        List<String> sides = Splitter.on("->").splitToList(signature);
        this.operands = ImmutableList.copyOf(Splitter.on(',').split(sides.getFirst()));
        this.results = ImmutableList.copyOf(Splitter.on(',').split(sides.getLast()));
    }

    /** The name in the {@code mg} dialect and in the C runtime. */
    public String mnemonic() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** For each operand, a letter for each of its own axes. */
    public List<String> operands() {
        return operands;
    }

    public List<String> results() {
        return results;
    }

    public boolean isOnVectors() {
        return operands.getFirst().length() == 1;
    }

    /** Whether each column of its first result comes from that column of its last operand, and from no other. */
    public boolean solvesColumns() {
        return operands.getLast().endsWith("k");
    }

    public boolean passesGradientTo(int operand) {
        return switch (this) {
            case ARGSORT, LU -> false;
            case DET, LOGDET, COFACTORS -> operand == 0;
            case SOLVE, SOLVE_TRANSPOSED, LSTSQ -> operand == 0 || operand == operands.size() - 1;
            case CUMSUM, CUMPROD, RECURRENCE, SORT, FFT, SOLVE_LOWER, SOLVE_UPPER, CHOLESKY, QR, EIGH, SVD -> true;
        };
    }

    /** The positions of the operands that a gradient of this result reaches. */
    public List<Integer> sourcesOf(int result) {
        boolean isFault = result > 0 && results.get(result).isEmpty();
        return IntStream.range(0, isFault ? 0 : operands.size())
                .filter(this::passesGradientTo)
                .boxed()
                .toList();
    }

    /** The leading axes of its first operand. */
    public Shape batch(Shape first) {
        return first.take(first.rank() - operands.getFirst().length());
    }

    /** The dimension that each letter of the operands stands for. */
    public Map<Character, Dim> sizes(List<Shape> shapes) {
        Map<Character, Dim> sizes = new HashMap<>();
        int batch = batch(shapes.getFirst()).rank();
        for (int i = 0; i < operands.size(); i++) {
            for (int axis = 0; axis < operands.get(i).length(); axis++) {
                sizes.putIfAbsent(operands.get(i).charAt(axis), shapes.get(i).dim(batch + axis));
            }
        }
        return sizes;
    }

    /** For operands that fit the signature. */
    public List<Shape> resultShapes(List<Shape> shapes, BinaryOperator<Dim> lesser) {
        Map<Character, Dim> sizes = sizes(shapes);
        if (Each.any(results, letters -> letters.contains("r"))) {
            sizes.put('r', lesser.apply(requireNonNull(sizes.get('m')), requireNonNull(sizes.get('n'))));
        }
        return Each.map(
                results,
                letters -> batch(shapes.getFirst())
                        .concat(new Shape(
                                Each.map(Lists.charactersOf(letters), letter -> requireNonNull(sizes.get(letter))))));
    }
}
