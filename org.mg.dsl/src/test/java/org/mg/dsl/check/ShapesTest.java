package org.mg.dsl.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.Fixture.check;
import static org.mg.dsl.Fixture.lastBinding;

import com.google.common.primitives.ImmutableDoubleArray;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.dsl.check.builtins.Products;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.shape.Shape;

/** The kinds and shapes of programs that are right. */
class ShapesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a + row                              | tensor[n x k]
            any + fixed                          | tensor[2x3]
            any + a                              | tensor[n x k]
            any - row_max(any)                   | tensor[?x?]
            a @ transpose(a)                     | tensor[n x n]
            cube @ transpose(a)                  | tensor[b x n x n]
            reshape(cube, n * b, k)              | tensor[n*b x k]
            reshape(a, 2, 8)                     | tensor[2x8]
            concat(a, a, row, 0)                 | tensor[2*n+1 x k]
            a[1:-1]                              | tensor[n-2 x k]
            a[k:k + 1, 0]                        | tensor[1]
            a[(k + 1) * 32 - 32:(k + 1) * 32]    | tensor[32 x k]
            a[sum(a)]                            | tensor[k]
            zeros((2 * n + 4) // 2, n // 2)      | tensor[n+2 x ?]
            sum(cube, -2)                        | tensor[b x 1 x k]
            mean(cube)                           | tensor[]
            take(a, fixed)                       | tensor[2 x 3 x k]
            one_hot(fixed, n)                    | tensor[2 x 3 x n]
            einsum("bnk,mk->mb", cube, any)      | tensor[? x b]
            contract(fixed, (0 1), any, (0, 1))  | tensor[1x1]
            permute(cube, 2, 0, 1)               | tensor[k x b x n]
            [a, any]                             | tensor[2 x n x k]
            n * 2 + dim(fixed, 1)                | size 2*n+3
            dim(fixed, 1)                        | size 3
            maximum(-inf, pi > 3)                | number 1
            n / 2                                | tensor[]
            exp(0) + maximum(2, 3)               | number 4
            """)
    void inADef(String expression, String expected) {
        String source = """
                def f(a: tensor[n x k], row: tensor[1 x k], cube: tensor[b x n x k], any: tensor[?x?], fixed: tensor[2x3]) {
                  let result = %s
                  return a
                }""".formatted(expression);
        assertThat(lastBinding(source)).isEqualTo(expected);
    }

    @Test
    void toolsAreToldOfTheSameProductsThatTheCheckerAccepts() {
        List<Shape> shapes = List.of(
                Shape.ofSizes(2),
                Shape.ofSizes(2, 2),
                Shape.ofSizes(2, 3),
                Shape.ofSizes(2, 2, 2),
                Shape.ofSizes(3, 2, 2));
        for (Shape left : shapes) {
            for (Shape right : shapes) {
                String source = "def f(a: %s, b: %s) = a @ b".formatted(left.asType(), right.asType());
                assertThat(Products.fit(left, right))
                        .as(source)
                        .isEqualTo(!check(source).hasErrors());
            }
        }
    }

    @Test
    void aCallPutsItsDimensionsIntoTheResult() {
        assertThat(lastBinding(
                        "let w = 4\ndef f(a: tensor[b x t x w]) = reshape(a, b * t, w)\nlet r = f(ones(2, 3, 4))"))
                .isEqualTo("tensor[6x4]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "(n)", "2 * n", "n + n"})
    void aComputedDimensionInATypeMayBeZero(String dimension) {
        assertThat(lastBinding("let n = dim([1][:0], 0)\nlet r: tensor[%s] = ones(n)".formatted(dimension)))
                .isEqualTo("tensor[0]");
    }

    @Test
    void aNameInACallTakesAKnownDimensionOverAnUnknownOne() {
        assertThat(lastBinding("""
                def any(a: tensor[?]) = a
                def f(a: tensor[n], b: tensor[n]) = a
                let r = f(any([1, 2]), [1, 2])""")).isEqualTo("tensor[2]");
    }

    @Test
    void aResultMayHaveADimensionOfZero() {
        assertThat(lastBinding("def f(a: tensor[n]) = a[1:]\nlet r = f([1])")).isEqualTo("tensor[0]");
    }

    @Test
    void aTypedLetHidesNothingAndAddsWhatItKnows() {
        assertThat(lastBinding("def any(a: tensor[?]) = a\nlet r: tensor[2] = any([1, 2])"))
                .isEqualTo("tensor[2]");
        assertThat(lastBinding("let r: tensor[? x 3] = ones(2, 3)")).isEqualTo("tensor[2x3]");
    }

    @Test
    void anUnknownResultStaysUnknown() {
        assertThat(lastBinding("def f(a: tensor[?x3]) = a\nlet r = f(ones(2, 3))"))
                .isEqualTo("tensor[?x3]");
        assertThat(lastBinding("def f(a: tensor[2x3]) -> tensor[?x3] = a\nlet r = f(ones(2, 3))"))
                .isEqualTo("tensor[?x3]");
    }

    @Test
    void aDimensionDeclaredInsideADefIsUnknownOutside() {
        assertThat(lastBinding("def f(a: tensor[?]) {\n let b: tensor[n] = a\n return b\n}\nlet r = f([1, 2])"))
                .isEqualTo("tensor[?]");
    }

    @Test
    void aGenericDefKeepsKinds() {
        assertThat(lastBinding("def sq(x) = x * x\nlet r = sq(3)")).isEqualTo("number 9");
        assertThat(lastBinding("def sq(x) = x * x\nfor i in range(2) {\n let r = sq(i + 1)\n}"))
                .isEqualTo("size i*i+2*i+1");
    }

    @Test
    void aGenericDefSeesTheDimensionsOfItsTypedParameters() {
        assertThat(lastBinding("def f(a: tensor[n], k) = zeros(n, k)\nlet r = f(ones(3), 2)"))
                .isEqualTo("tensor[3x2]");
    }

    @Test
    void aGenericDefsUnknownDimensionStaysUnknown() {
        assertThat(lastBinding("def f(a: tensor[?], b) = a\nlet r = f([1], 2)")).isEqualTo("tensor[?]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"n", "_", "pi"})
    void aCarriedNumberBecomesATensor(String name) {
        assertThat(lastBinding("let n = 0\nlet _ = 0\nfor i in range(2) {\n let %1$s = %1$s + 1\n}\nlet r = %1$s"
                        .formatted(name)))
                .isEqualTo("tensor[]");
    }

    @Test
    void aNameIsCarriedAfterAnInnerLoopHasUsedItForItsVariable() {
        assertThat(lastBinding(
                        "let j = 7\nfor i in range(2) {\n for j in range(2) {\n }\n let j = j + 1\n}\nlet r = j"))
                .isEqualTo("tensor[]");
    }

    @Test
    void onlyTypedDefsAreExported() {
        assertThat(check("def f(a) = a\ndef g(a: tensor[2]) = a").exports())
                .extracting(def -> def.definition().name())
                .containsExactly("g");
    }

    @Test
    void aLiteralHoldsItsComputedNumbers() {
        assertThat(check("let a = [1 / 4, 2]").main().body())
                .extracting(step -> ((Step.Compute) step).operation())
                .containsExactly(new Operation.Literal(ImmutableDoubleArray.of(0.25, 2)));
    }

    @Test
    void aDefSeesTheNumberAboveIt() {
        assertThat(lastBinding("let k = 2\ndef f(x) = x * k\nlet k = 5\nlet r = f(1)"))
                .isEqualTo("number 2");
    }

    @Test
    void aDefShadowsABuiltInButNotInsideThePrelude() {
        assertThat(lastBinding("def sum(a, b) = 7\nlet r = row_sum(ones(2, 3)) * sum(1, 2)"))
                .isEqualTo("tensor[2x1]");
    }
}
