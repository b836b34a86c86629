package org.mg.codegen.backend.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.program.ScalarFunction.POW;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;

/** The functions that are only close to their definition. */
@ParameterizedClass
@EnumSource(ElementType.class)
class AccuracyTest {
    /** Asking for a number of samples also prints the worst errors. */
    private static final String SAMPLES_PROPERTY = "mg.math.samples";

    private static final int SAMPLES = Integer.getInteger(SAMPLES_PROPERTY, 3000);

    private final ElementType element;

    AccuracyTest(ElementType element) {
        this.element = element;
    }

    static Stream<ScalarFunction> inexact() {
        return Arrays.stream(ScalarFunction.values()).filter(function -> !function.isExact());
    }

    @ParameterizedTest
    @MethodSource("inexact")
    void staysWithinItsBound(ScalarFunction function) {
        List<double[]> rows = Samples.ordinary(element, function, SAMPLES);
        Map<String, double[]> results = new LinkedHashMap<>();
        Compiled.runnable(element)
                .forEach(compiled -> results.put(compiled.toString(), compiled.apply(function, Samples.columns(rows))));
        results.put(
                "numbers and the interpreter",
                rows.stream().mapToDouble(row -> function.apply(element, row)).toArray());
        assertWithinBound(function, rows, results);
    }

    @ParameterizedTest
    @FieldSource("org.mg.codegen.backend.math.Compiled#CONSTANT_EXPONENTS")
    void constantExponentsStayWithinTheBound(double exponent) {
        List<double[]> rows = Samples.withSecondOperand(element, exponent, SAMPLES / 10).stream()
                .filter(row -> Double.isFinite(row[0]) && (row[0] > 0 || (row[0] < 0 && exponent % 1 == 0)))
                .toList();
        Map<String, double[]> results = new LinkedHashMap<>();
        Compiled.runnable(element)
                .forEach(compiled -> results.put(
                        compiled + " with a constant exponent",
                        compiled.applyWithConstant(POW, Samples.columns(rows)[0], exponent)));
        assertWithinBound(POW, rows, results);
    }

    /** Where Java's own functions are not good enough. */
    @ParameterizedTest
    @CsvSource({
        "POW, 1.0000001987972806, 3.416422271416023E9",
        "POW, -0.9999998, 3000000001",
        "TANH, 0.22838433332728386, 0"
    })
    void hardCasesOfTheDefinition(ScalarFunction function, double a, double b) {
        assertThat(Reference.ulpsOff(element, function.apply(element, a, b), Reference.value(function, a, b)))
                .isLessThanOrEqualTo(bound(function));
    }

    private void assertWithinBound(ScalarFunction function, List<double[]> rows, Map<String, double[]> results) {
        List<BigDecimal> truth =
                rows.parallelStream().map(row -> Reference.value(function, row)).toList();
        results.forEach((how, actual) -> {
            double[] errors = IntStream.range(0, rows.size())
                    .parallel()
                    .mapToDouble(i -> Reference.ulpsOff(element, actual[i], truth.get(i)))
                    .toArray();
            int worst = IntStream.range(0, rows.size())
                    .boxed()
                    .max(Comparator.comparingDouble(i -> errors[i]))
                    .orElseThrow();
            String where = "%s%s on %s".formatted(function, Arrays.toString(rows.get(worst)), how);
            if (System.getProperty(SAMPLES_PROPERTY) != null) {
                System.out.printf("%.2f ULP: %s%n", errors[worst], where);
            }
            assertThat(errors[worst]).as(where).isLessThanOrEqualTo(bound(function));
        });
    }

    @ParameterizedTest
    @MethodSource("inexact")
    void followsTheDefinitionAtSpecialValues(ScalarFunction function) {
        List<double[]> rows = Samples.special(element, function);
        for (Compiled compiled : Compiled.runnable(element)) {
            assertNearDefinition(compiled, function, rows, compiled.apply(function, Samples.columns(rows)));
        }
    }

    @ParameterizedTest
    @FieldSource("org.mg.codegen.backend.math.Compiled#CONSTANT_EXPONENTS")
    void constantExponentsFollowTheDefinition(double exponent) {
        List<double[]> rows = Samples.withSecondOperand(element, exponent, SAMPLES);
        for (Compiled compiled : Compiled.runnable(element)) {
            assertNearDefinition(
                    compiled, POW, rows, compiled.applyWithConstant(POW, Samples.columns(rows)[0], exponent));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "EXP,0,1",
        "LOG,1,0",
        "COS,0,1",
        "SIGMOID,0,0.5",
        "SIGMOID,40,1",
        "TANH,-20,-1",
        "ERF,6,1",
        "SOFTPLUS,40,40"
    })
    void landmarksAreExact(ScalarFunction function, double x, double expected) {
        for (Compiled compiled : Compiled.runnable(element)) {
            assertThat(compiled.apply(function, new double[] {x})).containsExactly(expected);
        }
    }

    @Test
    void powersThatFitAreExact() {
        List<double[]> cases = new ArrayList<>();
        for (int base = 2; base <= 3000; base++) {
            BigInteger power = BigInteger.ONE;
            for (int n = 0; power.bitLength() - power.getLowestSetBit() <= 53 && power.bitLength() <= 1024; n++) {
                cases.add(new double[] {base, n, power.doubleValue()});
                cases.add(new double[] {-base, n, n % 2 == 0 ? power.doubleValue() : -power.doubleValue()});
                cases.add(new double[] {(double) base * base, n / 2.0, power.doubleValue()});
                power = power.multiply(BigInteger.valueOf(base));
            }
        }
        for (int n = -1074; n < 0; n++) {
            cases.add(new double[] {2, n, Math.scalb(1.0, n)});
        }
        Samples.ordinary(element, ScalarFunction.NEG, 20_000).forEach(x -> cases.add(new double[] {x[0], 1, x[0]}));
        cases.removeIf(row -> Arrays.stream(row).anyMatch(x -> element.round(x) != x));
        double[][] columns = Samples.columns(cases);
        for (Compiled compiled : Compiled.runnable(element)) {
            double[] actual = compiled.apply(POW, columns[0], columns[1]);
            assertThat(IntStream.range(0, actual.length)
                            .filter(i -> actual[i] != columns[2][i])
                            .mapToObj(i -> Arrays.toString(cases.get(i))))
                    .as("on %s", compiled)
                    .isEmpty();
        }
    }

    private void assertNearDefinition(
            Compiled compiled, ScalarFunction function, List<double[]> rows, double[] actual) {
        assertThat(IntStream.range(0, actual.length)
                        .filter(i -> !isNear(actual[i], function.apply(element, rows.get(i)), bound(function)))
                        .mapToObj(i -> Arrays.toString(rows.get(i)) + " gave " + actual[i]))
                .as("%s on %s", function, compiled)
                .isEmpty();
    }

    /** NaN, the infinities and the sign of zero must be just right. */
    private boolean isNear(double actual, double expected, double ulps) {
        if (!Double.isFinite(expected) || (expected == 0 && actual == 0)) {
            return Double.compare(actual, expected) == 0;
        }
        return Math.abs(actual - expected) <= (expected == 0 ? 1 : ulps) * Reference.ulp(element, expected);
    }

    private static double bound(ScalarFunction function) {
        return switch (function) {
            case EXP, LOG, TANH -> 2;
            default -> 4;
        };
    }
}
