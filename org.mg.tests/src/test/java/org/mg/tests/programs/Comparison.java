package org.mg.tests.programs;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.tests.programs.Verdict.Kind;

/** Holds compiled code's output against the interpreter's. */
final class Comparison {
    /** How far a program's numbers may be from the interpreter's. */
    enum Leeway {
        NONE,
        ROUNDING,
        /** Then it also depends on the order whether a sum that overflows is an infinity or NaN. */
        REORDERED_SUMS
    }

    private static final double TOLERANCE = 1e-10;

    /** A tie that all of these break the interpreter's way is rare enough. */
    private static final int VARIANTS = 48;

    private final RunOutput expected;
    private final Leeway leeway;
    private final List<Supplier<List<RunOutput.Tensor>>> jittered;

    Comparison(RunOutput expected, Leeway leeway, IntFunction<RunOutput> withJitter) {
        this.expected = expected;
        this.leeway = leeway;
        this.jittered = IntStream.range(0, VARIANTS)
                .<Supplier<List<RunOutput.Tensor>>>mapToObj(variant ->
                        Suppliers.memoize(() -> withJitter.apply(variant).tensors()))
                .toList();
    }

    Verdict with(RunOutput actual) {
        if (!actual.failure().equals(expected.failure())) {
            return differs("the failure is '%s' instead of '%s'".formatted(actual.failure(), expected.failure()));
        }
        Verdict verdict =
                actual.equals(expected) ? Verdict.of(Kind.SAME_BITS) : numbers(actual.tensors(), expected.tensors());
        return verdict.isFault() || expected.failure().isEmpty() ? verdict : Verdict.of(Kind.SAME_FAILED_CHECK);
    }

    private Verdict numbers(List<RunOutput.Tensor> actual, List<RunOutput.Tensor> wanted) {
        List<String> shapes = actual.stream().map(RunOutput.Tensor::shape).toList();
        if (!shapes.equals(wanted.stream().map(RunOutput.Tensor::shape).toList())) {
            return differs("the shapes are " + shapes);
        }
        Kind kind = Kind.SAME_BUT_FOR_ROUNDING;
        for (int tensor = 0; tensor < wanted.size(); tensor++) {
            double[] got = actual.get(tensor).data();
            double[] right = wanted.get(tensor).data();
            double tolerance = TOLERANCE
                    * Arrays.stream(right)
                            .map(Math::abs)
                            .filter(Double::isFinite)
                            .reduce(0.01, Math::max);
            for (int i = 0; i < right.length; i++) {
                double error = distance(got[i], right[i]);
                if (leeway == Leeway.NONE ? Double.compare(got[i], right[i]) == 0 : error <= tolerance) {
                    continue;
                }
                boolean overflows =
                        leeway == Leeway.REORDERED_SUMS && !Double.isFinite(got[i]) && !Double.isFinite(right[i]);
                if (leeway == Leeway.NONE || !(overflows || movesAsFar(tensor, i, right[i], error))) {
                    return differs(
                            "element %s of tensor %s is %s instead of %s".formatted(i, tensor, got[i], right[i]));
                }
                kind = Kind.SAME_WHERE_STABLE;
            }
        }
        return Verdict.of(kind);
    }

    /** Or by a thousandth of itself: then no digit of it means much. */
    private boolean movesAsFar(int tensor, int element, double right, double error) {
        double far = Math.min(error / 10, Double.isFinite(right) ? 1e-3 * Math.max(1e-3, Math.abs(right)) : 1);
        return jittered.stream()
                .map(Supplier::get)
                .anyMatch(tensors ->
                        tensor >= tensors.size() || distance(tensors.get(tensor).data()[element], right) >= far);
    }

    private static double distance(double a, double b) {
        return Double.compare(a, b) == 0 ? 0 : Double.isNaN(a - b) ? Double.POSITIVE_INFINITY : Math.abs(a - b);
    }

    private static Verdict differs(String how) {
        return new Verdict(Kind.DIFFERENCE, how);
    }
}
