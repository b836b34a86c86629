package org.mg.codegen.passes.parallel;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.EQ;
import static org.mg.dsl.program.ScalarFunction.MAXIMUM;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import com.google.common.collect.Streams;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/** Replaces each {@link Algorithm} on vectors by whole-tensor ops. Those on matrices stay, and run on the host. */
public final class ParallelAlgorithms extends Rewriter {

    private final Predicate<Op> matches;

    private ParallelAlgorithms(Builder out, Predicate<Op> matches) {
        super(out);
        this.matches = matches;
    }

    /** With {@code strictFp}, scans stay on the host, where they go in ascending order. */
    public static Program run(Program program, boolean strictFp) {
        Set<Algorithm> scans = EnumSet.of(Algorithm.CUMSUM, Algorithm.CUMPROD, Algorithm.RECURRENCE);
        return program.map(function -> {
            Predicate<Op> matches = op -> op.kind() instanceof OpKind.Apply(Algorithm algorithm)
                    && algorithm.isOnVectors()
                    && !(strictFp && scans.contains(algorithm))
                    && (function.head().element() == ElementType.F64
                            || suitsF32(algorithm, op.operand(0).shape().dims().getLast()));
            return function.body().has(matches)
                    ? new ParallelAlgorithms(new Builder(function.head()), matches).function(function)
                    : function;
        });
    }

    /**
     * Positions are elements too, so they must be exact, even when doubled. A Fourier transform squares them, unless its length
     * is a power of 2. For a length that is not static, a logarithm must tell it from its neighbours.
     */
    private static boolean suitsF32(Algorithm algorithm, Dim length) {
        boolean squares = algorithm == Algorithm.FFT && !(length.isStatic() && Long.bitCount(length.value()) == 1);
        return length.upperBound() <= (squares ? 1 << 12 : length.isStatic() ? 1 << 23 : 1 << 15);
    }

    @Override
    protected void rewrite(Op op) {
        if (!matches.test(op)) {
            super.rewrite(op);
            return;
        }
        List<Tensor> operands = tensors(op.operands());
        Tensor first = operands.getFirst();
        Lines lines = Lines.of(out, first);
        bind(
                op.results(),
                switch (((OpKind.Apply) op.kind()).algorithm()) {
                    case CUMSUM ->
                        scan(
                                lines,
                                operands,
                                (earlier, own) -> List.of(out.apply(ADD, earlier.getFirst(), own.getFirst())));
                    case CUMPROD ->
                        scan(
                                lines,
                                operands,
                                (earlier, own) -> List.of(out.apply(MUL, earlier.getFirst(), own.getFirst())));
                    case RECURRENCE -> scan(lines, operands, this::composed).subList(1, 2);
                    case SORT -> new BitonicSort(out, lines).of(first).subList(0, 1);
                    case ARGSORT -> new BitonicSort(out, lines).of(first).subList(1, 2);
                    case FFT -> new Fourier(out).of(first, operands.getLast());
                    default -> throw new IllegalArgumentException(op.kind() + " is not on vectors");
                });
    }

    /** Hillis and Steele's scan: each step combines an element with the one that lies twice as far back as the last. */
    private List<Tensor> scan(Lines lines, List<Tensor> start, BinaryOperator<List<Tensor>> combine) {
        return lines.doubling(lines.levels(), start, (reach, own) -> {
            Tensor source = out.apply(SUB, lines.positions(), reach);
            Tensor inside = out.apply(MAXIMUM, source, out.number(0));
            List<Tensor> combined = combine.apply(Each.map(own, tensor -> lines.gather(tensor, inside)), own);
            return Streams.zip(
                            combined.stream(),
                            own.stream(),
                            (both, alone) -> out.apply(WHERE, out.apply(EQ, source, inside), both, alone))
                    .toList();
        });
    }

    /** Two steps {@code y -> a * y + b}, one after the other, are another such step. */
    private List<Tensor> composed(List<Tensor> earlier, List<Tensor> own) {
        return List.of(
                out.apply(STRONG_MUL, own.getFirst(), earlier.getFirst()),
                out.apply(ADD, out.apply(STRONG_MUL, own.getFirst(), earlier.getLast()), own.getLast()));
    }
}
