package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** What the language promises to be free leaves no trace in the compiled code. */
class CostTest {
    private static String stage(String source, String stage) {
        return Run.mgc("ir", Run.written(source), "--stage", stage, "--no-fold")
                .succeeded()
                .out();
    }

    @Test
    void recordsAndFunctionArgumentsAreGone() {
        String plain = stage("""
                let a = normal(1, 3, 3)
                let b = normal(2, 3, 3)
                print tanh(tanh(a) @ b) @ b
                """, "mg");
        assertThat(stage("""
                def twice(f, x) = f(f(x))
                let p = {a: normal(1, 3, 3), b: normal(2, 3, 3)}
                print twice(x => tanh(x) @ p.b, p.a)
                """, "mg")).isEqualTo(plain);
    }

    @Test
    void aStackOfLayersIsCompiledOnce() {
        String model = """
                let layers = {w: normal(1, %1$s, 8, 8), b: normal(2, %1$s, 1, 8)}
                let x = ones(4, 8)
                for i in range(%1$s) {
                  let x = tanh(x @ layers[i].w + layers[i].b)
                }
                print grad(sum(x), layers)
                """;
        assertThat(kernels(model.formatted(24))).isNotEmpty().hasSameSizeAs(kernels(model.formatted(2)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "map(a => a @ w, stack)",
                "map((a, b) => a @ b, stack, stack)",
                "map(row => [row] @ w, w)",
                "map(a => grad(sum(a @ w * a), w), stack)"
            })
    void aMapOfAProductIsOneProduct(String expression) {
        String source = "def f(stack: tensor[8 x 64 x 64], w: tensor[64 x 64]) = " + expression;
        assertThat(stage(source, "structured")).doesNotContain("scf.for");
        assertThat(Run.mgc("ptx", Run.written(source)).succeeded().out()).containsOnlyOnce(": product in tiles");
    }

    private static List<String> kernels(String source) {
        return stage(source, "structured")
                .lines()
                .filter(line -> line.contains("linalg.generic"))
                .toList();
    }
}
