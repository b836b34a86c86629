package org.mg.codegen.backend.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.ElementType;

@ParameterizedClass
@EnumSource(ElementType.class)
class SameBitsTest {
    private static final int SAMPLES = Integer.getInteger("mg.math.samples", 20_000);

    private final ElementType element;

    SameBitsTest(ElementType element) {
        this.element = element;
    }

    static Stream<ScalarFunction> exact() {
        return Arrays.stream(ScalarFunction.values()).filter(ScalarFunction::isExact);
    }

    @ParameterizedTest
    @MethodSource("exact")
    void asTheDefinition(ScalarFunction function) {
        List<double[]> rows = rows(function);
        double[] expected =
                rows.stream().mapToDouble(row -> function.apply(element, row)).toArray();
        for (Compiled compiled : Compiled.runnable(element)) {
            assertThat(differences(rows, compiled.apply(function, Samples.columns(rows)), expected))
                    .as("on %s", compiled)
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @FieldSource("org.mg.codegen.backend.math.Compiled#WITH_CONSTANTS")
    void withAConstantOperand(ScalarFunction function) {
        for (double constant : Compiled.CONSTANT_OPERANDS) {
            List<double[]> rows = Samples.withSecondOperand(element, constant, 1000);
            double[] expected = rows.stream()
                    .mapToDouble(row -> function.apply(element, row))
                    .toArray();
            for (Compiled compiled : Compiled.runnable(element)) {
                double[] actual = compiled.applyWithConstant(function, Samples.columns(rows)[0], constant);
                assertThat(differences(rows, actual, expected))
                        .as("on %s", compiled)
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void forAnyNumberOfLanes(ScalarFunction function) {
        List<double[]> rows = rows(function);
        double[][] columns = Samples.columns(rows);
        for (Compiled compiled : Compiled.runnable(element)) {
            double[] alone = compiled.apply(function, 1, columns);
            for (int lanes : Compiled.lanes(element)) {
                assertThat(differences(rows, compiled.apply(function, lanes, columns), alone))
                        .as("%s lanes on %s", lanes, compiled)
                        .isEmpty();
            }
        }
    }

    private List<double[]> rows(ScalarFunction function) {
        return Stream.concat(
                        Samples.special(element, function).stream(),
                        Samples.ordinary(element, function, SAMPLES).stream())
                .toList();
    }

    private static List<String> differences(List<double[]> rows, double[] actual, double[] expected) {
        return IntStream.range(0, actual.length)
                .filter(i -> Double.compare(actual[i], expected[i]) != 0)
                .limit(5)
                .mapToObj(i -> Arrays.toString(rows.get(i)) + " gave " + actual[i] + ", not " + expected[i])
                .toList();
    }
}
