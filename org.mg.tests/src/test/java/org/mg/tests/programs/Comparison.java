package org.mg.tests.programs;

import com.google.common.base.Suppliers;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.util.Each;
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

    /** A tie that all of these break the interpreter's way is rare enough. */
    private static final int VARIANTS = 48;

    private final RunOutput expected;
    private final Tolerance tolerance;
    private final Leeway leeway;
    private final List<Supplier<List<RunOutput.Item>>> jittered;

    Comparison(RunOutput expected, Tolerance tolerance, Leeway leeway, IntFunction<RunOutput> withJitter) {
        this.tolerance = tolerance;
        this.expected = expected;
        this.leeway = leeway;
        this.jittered = IntStream.range(0, VARIANTS)
                .<Supplier<List<RunOutput.Item>>>mapToObj(variant ->
                        Suppliers.memoize(() -> withJitter.apply(variant).items()))
                .toList();
    }

    Verdict with(RunOutput actual) {
        Verdict verdict = against(
                new RunOutput(expected.printed(), BatchedFailures.withRowsOf(actual.failure(), expected.failure())),
                actual);
        if (verdict.isFault() && BatchedFailures.areOfOneBatch(actual.failure(), expected.failure())) {
            Verdict prints = against(expected, new RunOutput(actual.printed(), expected.failure()));
            return prints.isFault() ? prints : Verdict.of(Kind.ANOTHER_ROW_FAILED);
        }
        return verdict.agrees() && !expected.failure().isEmpty() ? Verdict.of(Kind.SAME_FAILED_CHECK) : verdict;
    }

    private Verdict against(RunOutput wanted, RunOutput actual) {
        if (actual.equals(wanted)) {
            return Verdict.of(Kind.SAME_BITS);
        }
        List<RunOutput.Item> got = actual.items();
        List<RunOutput.Item> right = wanted.items();
        boolean sameRows = BatchedFailures.rows(actual.failure()).equals(BatchedFailures.rows(wanted.failure()));
        Verdict verdict = sameRows && frames(got).equals(frames(right))
                ? numbers(got, right)
                : changesCourse() ? Verdict.of(Kind.INCONCLUSIVE) : differs("the items are " + frames(got));
        if (leeway == Leeway.NONE && !verdict.isFault()) {
            verdict = differs("the same numbers are written differently");
        }
        return verdict.isFault() && !actual.failure().equals(wanted.failure())
                ? differs("the failure is '%s' instead of '%s'".formatted(actual.failure(), wanted.failure()))
                : verdict;
    }

    private static List<String> frames(List<RunOutput.Item> items) {
        return Each.map(items, RunOutput.Item::frame);
    }

    /** Whether noise turns a condition, so that other things are printed, or another check fails. */
    private boolean changesCourse() {
        List<String> frames = frames(expected.items());
        return leeway != Leeway.NONE
                && jittered.stream().anyMatch(items -> !frames(items.get()).equals(frames));
    }

    private Verdict numbers(List<RunOutput.Item> actual, List<RunOutput.Item> wanted) {
        Kind kind = Kind.SAME_BUT_FOR_ROUNDING;
        for (int item = 0; item < wanted.size(); item++) {
            double[] got = actual.get(item).data();
            double[] right = wanted.get(item).data();
            double allowed = tolerance.error()
                    * Arrays.stream(right)
                            .map(Math::abs)
                            .filter(Double::isFinite)
                            .reduce(0.01, Math::max);
            for (int i = 0; i < right.length; i++) {
                double error = distance(got[i], right[i]);
                if (leeway == Leeway.NONE ? Double.compare(got[i], right[i]) == 0 : error <= allowed) {
                    continue;
                }
                boolean overflows =
                        leeway == Leeway.REORDERED_SUMS && !Double.isFinite(got[i]) && !Double.isFinite(right[i]);
                if (leeway == Leeway.NONE || !(overflows || movesAsFar(item, i, right[i], error))) {
                    return changesCourse()
                            ? Verdict.of(Kind.INCONCLUSIVE)
                            : differs("element %s of item %s is %s instead of %s".formatted(i, item, got[i], right[i]));
                }
                kind = Kind.SAME_WHERE_STABLE;
            }
        }
        return Verdict.of(kind);
    }

    /** Or by so much of itself that it is unstable. */
    private boolean movesAsFar(int item, int element, double right, double error) {
        double far = Math.min(
                error / 10,
                Double.isFinite(right) ? tolerance.unstable() * Math.max(tolerance.unstable(), Math.abs(right)) : 1);
        return jittered.stream()
                .map(Supplier::get)
                .filter(items ->
                        item < items.size() && element < items.get(item).data().length)
                .anyMatch(items -> distance(items.get(item).data()[element], right) >= far);
    }

    private static double distance(double a, double b) {
        return Double.compare(a, b) == 0 ? 0 : Double.isNaN(a - b) ? Double.POSITIVE_INFINITY : Math.abs(a - b);
    }

    private static Verdict differs(String how) {
        return new Verdict(Kind.DIFFERENCE, how);
    }
}
