package org.mg.interpreter;

import java.util.Arrays;
import org.mg.dsl.shape.ElementType;

/** An array of running sums. */
final class Sums {
    enum Method {
        /** Each term is simply added, as under {@code --strict-fp}. */
        IN_ORDER,
        /** What each addition rounds off is kept, and added at the end. This is Neumaier's method. */
        COMPENSATED
    }

    private final Method method;
    private final ElementType precision = Rounding.precision();
    private final double[] sums;
    private final double[] errors;

    Sums(long[] shape, double start, Method method) {
        this.method = method;
        this.sums = new double[Points.count(shape)];
        this.errors = new double[sums.length];
        Arrays.fill(sums, start);
    }

    void add(int position, double term) {
        double before = sums[position];
        double sum = method == Method.IN_ORDER ? precision.round(before + term) : before + term;
        sums[position] = sum;
        if (method == Method.COMPENSATED && Double.isFinite(sum)) {
            errors[position] += Math.abs(before) >= Math.abs(term) ? (before - sum) + term : (term - sum) + before;
        }
    }

    double[] totals() {
        double[] totals = new double[sums.length];
        Arrays.setAll(totals, i -> errors[i] == 0 ? sums[i] : sums[i] + errors[i]);
        return totals;
    }
}
