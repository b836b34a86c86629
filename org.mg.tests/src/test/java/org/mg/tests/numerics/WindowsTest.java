package org.mg.tests.numerics;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** Convolution and pooling. */
class WindowsTest {
    private static final String SLOPES = """
            def slopes(x: tensor[%s], k: tensor[%s]) {
              let y = conv(relu(x), k, %d, %d)
              let dx, dk = grad(sum(y * y), x, k)
              return y, dx, dk
            }
            """;

    @ParameterizedTest
    @CsvSource({
        "2x7x2, 3x2x3, 1, 0",
        "2x8x1, 2x1x1, 3, 2",
        "1x6x5x3, 3x2x3x9, 2, 1",
        "3x4x4x2, 4x1x2x2, 1, 1",
        "1x3x4x5x2, 2x3x2x2x3, 2, 1"
    })
    void agreeWithTheInterpreterAtKnownAndUnknownSizes(String input, String filters, int stride, int padding) {
        String source = SLOPES.formatted(input.replaceAll("\\d", "?"), filters.replaceAll("\\d", "?"), stride, padding)
                + """
                let x = normal(1, %s)
                let k = normal(2, %s)
                for i in range(2) {
                  let y, dx, dk = slopes(x[:, :dim(x, 1) - i], k[:dim(k, 0) - i])
                  print y, dx, dk, grad(sum(dx * dx) + sum(dk * dk), x)
                }
                print grad(sum(map(one => sum(conv([one], k, %d) ** 2), x)), k), map(one => grad(sum(conv(x, one * k) ** 2), x), [1, 2])
                print grad(sum(max_pool(x, 3, 2) ** 2) + sum(mean_pool(x, 2, 3) ** 2) + sum(max_pool(tanh(x), 2)), x)
                """.formatted(input.replace('x', ','), filters.replace('x', ','), stride);
        Run.assertAgreesWithReference(source, "-O0", "-O0 --device sim");
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "1, 2", "2, 1"})
    void aConvolutionAndItsGradientsAreProductsWithNoUnfoldedCopy(int stride, int padding) {
        Path file = Run.written(SLOPES.formatted("8x32x32x16", "5x5x16x16", stride, padding));
        long input = 8 * 32 * 32 * 16;
        assertThat(Pattern.compile("tensor<([\\dx]+)xf64>")
                        .matcher(Run.mgc("ir", file, "--stage", "structured")
                                .succeeded()
                                .out())
                        .results()
                        .map(type -> Splitter.on('x')
                                .splitToStream(type.group(1))
                                .mapToLong(Long::parseLong)
                                .reduce(1, (a, b) -> a * b)))
                .contains(input)
                .allMatch(elements -> elements < 2 * input);
        assertThat(Splitter.on("\n}\n")
                        .splitToList(Run.mgc("ir", file, "--stage", "loops").out()))
                .filteredOn(routine -> routine.contains("call @mgrt_contract"))
                .hasSize(3);
        assertThat(Run.mgc("ptx", file).out().lines())
                .filteredOn(line -> line.contains("product in tiles"))
                .hasSize(3);
    }
}
