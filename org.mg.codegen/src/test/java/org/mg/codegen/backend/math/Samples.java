package org.mg.codegen.backend.math;

import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.mg.dsl.program.ScalarFunction;

/** Seeded operands. Neighbours come from different ranges, so that rare paths share vectors with the usual one. */
final class Samples {
    private static final List<Double> SPECIAL = DoubleStream.of(
                    0,
                    Double.MIN_VALUE,
                    3 * Double.MIN_VALUE,
                    Double.MIN_NORMAL,
                    1e-200,
                    0.1,
                    0.5,
                    Math.nextDown(1.0),
                    1,
                    Math.nextUp(1.0),
                    2,
                    2.5,
                    3,
                    709.78,
                    709.79,
                    745.1,
                    745.2,
                    0x1p20,
                    0x1p52 - 0.5,
                    0x1p52 + 1,
                    0x1p53,
                    1e200,
                    Double.MAX_VALUE,
                    Double.POSITIVE_INFINITY,
                    Double.NaN)
            .flatMap(x -> DoubleStream.of(x, -x))
            .boxed()
            .toList();

    /** Of all doubles, the nearest to a multiple of pi/2. */
    private static final double HARDEST_ANGLE = 6381956970095103L * 0x1p797;

    private final SplittableRandom random = new SplittableRandom(1);

    private Samples() {}

    /** Rows of operands: finite, and for an inexact function in its domain. */
    static List<double[]> ordinary(ScalarFunction function, int count) {
        Samples samples = new Samples();
        List<double[]> rows = new ArrayList<>();
        while (rows.size() < count) {
            rows.add(samples.row(function));
        }
        return rows;
    }

    /** Every combination of special values that the function takes. */
    static List<double[]> special(ScalarFunction function) {
        List<Double> values = SPECIAL.stream()
                .filter(x -> function != ScalarFunction.RANDOM || (x == Math.rint(x) && Math.abs(x) <= 0x1p53))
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
    static List<double[]> withSecondOperand(double second, int count) {
        return DoubleStream.concat(
                        SPECIAL.stream().mapToDouble(x -> x),
                        DoubleStream.generate(new Samples()::anyFinite).limit(count))
                .mapToObj(first -> new double[] {first, second})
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
                        () -> within(750),
                        () -> -random.nextDouble(700, 750),
                        () -> signed(-60, 0),
                        this::anyFinite);
            case TANH, ERF ->
                oneOf(() -> within(1), () -> within(2), () -> within(7), () -> signed(-30, 5), this::anyFinite);
            case ERFC ->
                oneOf(
                        () -> within(1),
                        () -> within(6),
                        () -> random.nextDouble(28),
                        () -> signed(-30, 5),
                        this::anyFinite);
            case ATAN2 ->
                DoubleStream.generate(() -> pick(() -> signed(-2, 2), () -> signed(-2, 2), () -> signed(-1074, 1024)))
                        .limit(2)
                        .toArray();
            case LOG ->
                oneOf(
                        () -> positive(-1074, 1024),
                        () -> positive(-1074, -1020),
                        () -> positive(-2, 2),
                        () -> 1 + signed(-53, -1));
            case LOG1P ->
                oneOf(
                        () -> positive(-1074, 1024),
                        () -> within(1),
                        () -> signed(-60, 0),
                        () -> signed(-1074, 0),
                        () -> positive(0, 60),
                        () -> positive(-53, -1) - 1);
            case SIN, COS ->
                oneOf(
                        () -> within(7),
                        () -> signed(-30, 24),
                        () -> signed(-1074, 1024),
                        () -> Math.rint(signed(0, 24)) * (Math.PI / 2),
                        () -> Math.scalb(HARDEST_ANGLE, random.nextInt(-2, 30)));
            case POW -> power();
            case MOD, FLOORDIV -> division();
            case RANDOM -> new double[] {Math.rint(signed(-1, 53)), Math.rint(signed(-1, 53))};
            default ->
                DoubleStream.generate(this::anyFinite).limit(function.arity()).toArray();
        };
    }

    /** The results run from 0 through the subnormals to overflow. */
    private double[] power() {
        double base = pick(
                () -> positive(-1074, 1024), () -> positive(-1, 1), () -> positive(-8, 8), () -> 1 + signed(-50, -1));
        double exponent = pick(
                () -> within(750) / Math.log(base),
                () -> within(750) / Math.log(base),
                () -> within(5) / Math.log(base),
                this::anyFinite);
        return random.nextInt(4) == 0 ? new double[] {-base, Math.rint(exponent)} : new double[] {base, exponent};
    }

    private double[] division() {
        double divisor = anyFinite();
        double multiple = Math.clamp(divisor * Math.rint(signed(0, 60)), -Double.MAX_VALUE, Double.MAX_VALUE);
        double dividend = pick(this::anyFinite, () -> multiple, () -> Math.nextAfter(multiple, 0));
        return new double[] {dividend, divisor};
    }

    private double anyFinite() {
        return pick(
                () -> signed(-1074, 1024),
                () -> signed(-1074, -1000),
                () -> signed(1000, 1024),
                () -> signed(-4, 56),
                () -> Math.rint(within(20)) / 2);
    }

    private double[] oneOf(DoubleSupplier... ranges) {
        return new double[] {pick(ranges)};
    }

    private double pick(DoubleSupplier... ranges) {
        return ranges[random.nextInt(ranges.length)].getAsDouble();
    }

    /** With all 53 bits random, however small. */
    private double within(double limit) {
        return random.nextDouble(-1, 1) * limit * (1 - random.nextDouble() * 0x1p-20);
    }

    private double positive(int fromExponent, int toExponent) {
        return Math.scalb(random.nextDouble(1, 2), random.nextInt(fromExponent, toExponent));
    }

    private double signed(int fromExponent, int toExponent) {
        return (random.nextBoolean() ? 1 : -1) * positive(fromExponent, toExponent);
    }
}
