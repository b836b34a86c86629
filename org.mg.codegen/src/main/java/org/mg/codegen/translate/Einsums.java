package org.mg.codegen.translate;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Takes an einsum's diagonals, and multiplies its operands two at a time, which is what the fast kernel does. */
record Einsums(Builder out, boolean strictFp) {
    private record Factor(Tensor tensor, List<Integer> labels) {}

    Tensor translate(Operation.Einsum einsum, List<Tensor> operands) {
        List<Factor> factors = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            factors.add(withoutRepeats(operands.get(i), einsum.inputs().get(i)));
        }
        // Pairing reorders the sum, which strict arithmetic does not allow.
        while (factors.size() > 2 && !strictFp) {
            Factor first = factors.removeFirst();
            List<Factor> pair = List.of(first, factors.remove(partnerOf(first, factors)));
            List<Integer> stillNeeded = pair.stream()
                    .flatMap(factor -> factor.labels.stream())
                    .distinct()
                    .filter(label -> einsum.output().contains(label)
                            || factors.stream().anyMatch(other -> other.labels.contains(label)))
                    .toList();
            factors.addFirst(new Factor(contract(pair, stillNeeded), stillNeeded));
        }
        Tensor result = contract(factors, einsum.output());
        Map<Integer, Dim> summedEarly = Builder.labelled(operands, einsum.inputs());
        factors.forEach(factor -> factor.labels.forEach(summedEarly::remove));
        for (Dim terms : summedEarly.values()) {
            result = zeroWithout(terms, result);
        }
        return result;
    }

    /** A sum of no terms is 0, even where a later factor that is not finite has made a NaN of it. */
    private Tensor zeroWithout(Dim terms, Tensor sum) {
        return terms.lowerBound() > 0 ? sum : out.apply(ScalarFunction.WHERE, out.fromSize(terms), sum, out.number(0));
    }

    /** The next factor that shares a label with this one, if any does: an outer product would be large. */
    private static int partnerOf(Factor first, List<Factor> others) {
        return IntStream.range(0, others.size())
                .filter(i -> !Collections.disjoint(first.labels, others.get(i).labels))
                .findFirst()
                .orElse(0);
    }

    private Tensor contract(List<Factor> factors, List<Integer> output) {
        return out.contract(
                Lists.transform(factors, Factor::tensor),
                new OpKind.Contract(Lists.transform(factors, Factor::labels), output, false));
    }

    private Factor withoutRepeats(Tensor tensor, List<Integer> labels) {
        List<Integer> distinct = labels.stream().distinct().toList();
        if (distinct.equals(labels)) {
            return new Factor(tensor, labels);
        }
        Shape shape = tensor.shape().select(Each.map(distinct, labels::indexOf));
        return new Factor(out.view(tensor, Index.Affine.along(Each.map(labels, distinct::indexOf)), shape), distinct);
    }
}
