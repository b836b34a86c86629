package org.mg.dsl.check.builtins;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.mg.dsl.check.output.Merge;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Tensors of one shape, joined along a new first axis. */
public final class Stacking {
    private Stacking() {}

    public static Variable rows(Steps steps, List<Operand> rows, Span span, Merge.Clash clash) {
        Shape leading = Shape.ofSizes(rows.size());
        if (rows.stream().allMatch(row -> row.value() instanceof Value.Num)) {
            DoubleStream numbers = rows.stream().mapToDouble(row -> ((Value.Num) row.value()).value());
            return steps.compute(new Operation.Literal(ImmutableDoubleArray.copyOf(numbers)), leading, span);
        }
        Shape common = commonShape(steps, rows, clash);
        return steps.compute(
                new Operation.Stack(), leading.concat(common), span, Each.map(rows, row -> steps.respell(row, common)));
    }

    private static Shape commonShape(Steps steps, List<Operand> rows, Merge.Clash clash) {
        Operand first = rows.getFirst();
        Shape common = first.shape();
        for (Operand row : rows) {
            Supplier<Failure> failure = () ->
                    Failure.of("mg.stack: rows differ at runtime", "shapes ", first.shape(), " and ", row.shape());
            common = steps.agree(common, row.shape(), row.span(), failure).orElseThrow(() -> clash.between(first, row));
        }
        return common;
    }
}
