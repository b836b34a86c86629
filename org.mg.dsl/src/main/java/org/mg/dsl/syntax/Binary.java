package org.mg.dsl.syntax;

import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.source.Span;

/** One step of a chain. Its left operand is all that comes before the operator. */
public record Binary(Span left, Operator operator, Span right, boolean isFirst) {
    public static List<Binary> all(Expr.Chain chain) {
        List<Expr> operands = chain.operands();
        return IntStream.range(0, chain.operators().size())
                .mapToObj(i -> new Binary(
                        operands.getFirst().span().to(operands.get(i).span()),
                        chain.operators().get(i),
                        operands.get(i + 1).span(),
                        i == 0))
                .toList();
    }

    public Span span() {
        return left.to(right);
    }

    /** The operator, with the layout around it. */
    public Span between() {
        return new Span(left.file(), /* start= */ left.end(), /* end= */ right.start());
    }
}
