package org.mg.codegen.backend.math;

import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;

/** Seeded operands. Neighbours come from different ranges, so that rare paths share vectors with the usual one. */
final class Samples {
    private final SplittableRandom random = new SplittableRandom(1);
    private final ElementType element;

    /** The exponent of the least value, and the one past that of the greatest. */
    private final int least;

    private final int most;

    private final int digits;
    private final double greatest;

    /** A little past where exp underflows. */
    private final double saturated;

    /** Of all values, the nearest to a multiple of pi/2. */
    private final double hardestAngle;

    private Samples(ElementType element) {
        boolean isSingle = element == ElementType.F32;
        this.element = element;
        this.least = isSingle ? -149 : -1074;
        this.most = isSingle ? 128 : 1024;
        this.digits = element.fractionBits() + 1;
        this.greatest = isSingle ? Float.MAX_VALUE : Double.MAX_VALUE;
        this.saturated = isSingle ? 105 : 750;
        this.hardestAngle = isSingle ? 16367173 * 0x1p72 : 6381956970095103L * 0x1p797;
    }

    private DoubleStream special() {
        double tiniest = Math.scalb(1.0, least);
        double leastWhole = 1 / element.epsilon();
        double overflow = Math.log(greatest);
        double underflow = (1 - least) * Math.log(2);
        return DoubleStream.of(
                        0,
                        tiniest,
                        3 * tiniest,
                        tiniest * leastWhole,
                        Math.pow(greatest, -0.65),
                        0.1,
                        0.5,
                        element.belowOne(),
                        1,
                        1 + element.epsilon(),
                        2,
                        2.5,
                        3,
                        overflow - 0.003,
                        overflow + 0.007,
                        underflow - 0.03,
                        underflow + 0.07,
                        0x1p20,
                        leastWhole - 0.5,
                        leastWhole + 1,
                        2 * leastWhole,
                        Math.pow(greatest, 0.65),
                        greatest,
                        Double.POSITIVE_INFINITY,
                        Double.NaN)
                .map(element::round)
                .flatMap(x -> DoubleStream.of(x, -x));
    }

    /** Rows of operands: finite, and for an inexact function in its domain. */
    static List<double[]> ordinary(ElementType element, ScalarFunction function, int count) {
        Samples samples = new Samples(function.isDraw() ? ElementType.F64 : element);
        return Stream.generate(() -> Arrays.stream(samples.row(function))
                        .map(samples.element::round)
                        .toArray())
                // Rounding may have taken it to the edge.
                .filter(row -> Arrays.stream(row).allMatch(Double::isFinite)
                        && !(function == ScalarFunction.LOG1P && row[0] == -1))
                .limit(count)
                .toList();
    }

    /** Every combination of special values that the function takes. */
    static List<double[]> special(ElementType element, ScalarFunction function) {
        List<Double> values = new Samples(function.isDraw() ? ElementType.F64 : element)
                .special()
                .boxed()
                .filter(x -> !function.isDraw() || (x == Math.rint(x) && Math.abs(x) <= 0x1p53))
                .toList();
        List<double[]> rows = List.of(new double[0]);
        for (int i = 0; i < function.arity(); i++) {
            rows = rows.stream()
                    .flatMap(row -> values.stream()
                            .map(x -> DoubleStream.concat(Arrays.stream(row), DoubleStream.of(x))
                                    .toArray()))
                    .toList();
        }
        return rows;
    }

    /** The first operand is special, or any finite number. */
    static List<double[]> withSecondOperand(ElementType element, double second, int count) {
        Samples samples = new Samples(element);
        return DoubleStream.concat(
                        samples.special(),
                        DoubleStream.generate(samples::anyFinite).limit(count))
                .mapToObj(first -> new double[] {first, element.round(second)})
                .toList();
    }

    static double[][] columns(List<double[]> rows) {
        double[][] columns = new double[rows.getFirst().length][];
        Arrays.setAll(columns, i -> rows.stream().mapToDouble(row -> row[i]).toArray());
        return columns;
    }

    private double[] row(ScalarFunction function) {
        return switch (function) {
            case EXP, EXPM1, SIGMOID, TANH_SLOPE, SOFTPLUS ->
                oneOf(
                        () -> within(2),
                        () -> within(40),
                        () -> within(saturated),
                        () -> -random.nextDouble(0.8 * saturated, saturated),
                        () -> signed(-60, 0),
                        this::anyFinite);
            case TANH, ERF ->
                oneOf(() -> within(1), () -> within(2), () -> within(7), () -> signed(-30, 5), this::anyFinite);
            case ERFC ->
                oneOf(
                        () -> within(1),
                        () -> within(6),
                        () -> random.nextDouble(Math.sqrt(saturated) + 1),
                        () -> signed(-30, 5),
                        this::anyFinite);
            case ATAN2 ->
                DoubleStream.generate(() -> pick(() -> signed(-2, 2), () -> signed(-2, 2), () -> signed(least, most)))
                        .limit(2)
                        .toArray();
            case LOG ->
                oneOf(
                        () -> positive(least, most),
                        () -> positive(least, least + digits + 1),
                        () -> positive(-2, 2),
                        () -> 1 + signed(-digits, -1));
            case LOG1P ->
                oneOf(
                        () -> positive(least, most),
                        () -> within(1),
                        () -> signed(-60, 0),
                        () -> signed(least, 0),
                        () -> positive(0, 60),
                        () -> positive(-digits, -1) - 1);
            case SIN, COS ->
                oneOf(
                        () -> within(7),
                        () -> signed(-30, 24),
                        () -> signed(least, most),
                        () -> Math.rint(signed(0, 24)) * (Math.PI / 2),
                        () -> Math.scalb(hardestAngle, random.nextInt(-2, 30)));
            case POW -> power();
            case MOD, FLOORDIV -> division();
            case RANDOM, NORMAL -> new double[] {Math.rint(signed(-1, 53)), Math.rint(signed(-1, 53))};
            default ->
                DoubleStream.generate(this::anyFinite).limit(function.arity()).toArray();
        };
    }

    /** The results run from 0 through the subnormals to overflow. */
    private double[] power() {
        double base = element.round(pick(
                () -> positive(least, most),
                () -> positive(-1, 1),
                () -> positive(-8, 8),
                () -> 1 + signed(3 - digits, -1)));
        double exponent = pick(
                () -> within(saturated) / Math.log(base),
                () -> within(saturated) / Math.log(base),
                () -> within(5) / Math.log(base),
                this::anyFinite);
        return random.nextInt(4) == 0 ? new double[] {-base, Math.rint(exponent)} : new double[] {base, exponent};
    }

    private double[] division() {
        double divisor = anyFinite();
        double multiple = Math.clamp(divisor * Math.rint(signed(0, digits + 7)), -greatest, greatest);
        double dividend = pick(this::anyFinite, () -> multiple, () -> multiple * element.belowOne());
        return new double[] {dividend, divisor};
    }

    private double anyFinite() {
        return pick(
                () -> signed(least, most),
                () -> signed(least, least + digits + 21),
                () -> signed(most - 24, most),
                () -> signed(-4, digits + 3),
                () -> Math.rint(within(20)) / 2);
    }

    private double[] oneOf(DoubleSupplier... ranges) {
        return new double[] {pick(ranges)};
    }

    private double pick(DoubleSupplier... ranges) {
        return ranges[random.nextInt(ranges.length)].getAsDouble();
    }

    /** With all bits random, however small. */
    private double within(double limit) {
        return random.nextDouble(-1, 1) * limit * (1 - random.nextDouble() * 0x1p-20);
    }

    private double positive(int fromExponent, int toExponent) {
        return Math.min(
                greatest, element.round(Math.scalb(random.nextDouble(1, 2), random.nextInt(fromExponent, toExponent))));
    }

    private double signed(int fromExponent, int toExponent) {
        return (random.nextBoolean() ? 1 : -1) * positive(fromExponent, toExponent);
    }
}
