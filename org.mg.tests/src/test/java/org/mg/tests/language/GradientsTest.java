package org.mg.tests.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.FunctionDoc;
import org.mg.tests.support.Run;

/** Gradients against central differences, on the compiler and on the interpreter. */
class GradientsTest {
    private static final Set<String> NOT_DIFFERENTIABLE = Set.of(
            "epsilon",
            "floor",
            "ge",
            "argmax",
            "argmin",
            "dim",
            "one_hot",
            "zeros",
            "ones",
            "zeros_like",
            "eye",
            "arange",
            "uniform",
            "normal",
            "load",
            "rank",
            "any",
            "all",
            "close",
            "table",
            "load_bytes",
            "bytes",
            "text",
            "codes",
            "levels",
            "isnan",
            "nonzero",
            "isfinite",
            "sign",
            "ceil",
            "round",
            "argsort",
            "searchsorted",
            "permutation",
            "indices",
            "stop_gradient");

    /** Functions of a 3x4 tensor {@code a} with elements from 0.5 to 1.5; {@code b} is another, and a constant. */
    private static final List<String> FUNCTIONS = """
            relu(a - 1) + abs(a - 1.1) + exp(a) + log(a) + log1p(a) + sqrt(a) + -a
            norm(a) * norm(a, 1) + stack(a, a * a, 1)[:, 1] + unflatten(flatten({a, b}) ** 2, {a, b}).a
            map((u, v) => u * sum(u * v), a, b)
            jacobian(sin(a) * sum(a), a)[0, 1] + hessian(sum(exp(a) * sum(a)), a)[1, 2]
            sin(a) + cos(2 * a) + tanh(a) + sigmoid(3 * a) + softplus(a) + erf(a)
            a * a[0:1] / (a[:, 1:2] + b) - sum(a) + 3 / a
            a ** 3 + 2 ** a + a ** a[1:2] + (a * 5.3) % a[0:1, 0:1] + a // 0.3
            maximum(a, b) + minimum(1, a) * where(a > b, a, a * a)
            row_sum(a) * row_max(a) + row_mean(a) + col_sum(a) * col_max(a) * col_mean(a)
            mean(a) * max(a) * min(a) + min(a, 0) + mean(a, -1)
            softmax(a) + softmax(a, 0) + log_softmax(a) + log_softmax(a, 0)
            transpose(a) @ a + contract(a, (0), b * a, (0))
            reshape(a, 3, 2, 2) @ permute(reshape(a, 2, 3, 2), 1, 2, 0) @ a[:2, :2]
            einsum("ii,ij,kl->jk", a[:, 1:], a, a) + einsum("ii->", a[:, :3])
            broadcast(a[1:2], 3, 4) * concat(a[:, 2:], b[:, :1], a[:, :1], 1) + [a[2], a[0], b[1]]
            take(a, [[2, 0], [2, 2]]) * take_along(a, [[3, 3], [0, 1], [2, 2]], 1)[0, 1]
            put(a * a, 1, a[2]) * a[argmax(b, 0)[0, 0], 1]
            grad(sum(tanh(a @ transpose(a)) * take(a, [1, 1, 0])[:, 1:] * row_max(a)), a)
            twice(a, a * b) + twice(a, a) + squared(a[1:])[0:1]
            iterated(a)
            grad(sum(iterated(a) ** 2), a)
            ignoring(a)
            tan(a - 0.4) + asin(a - 1) * acos(a - 1) + atan(a) + atan2(a, b - a) + sinh(a) * cosh(a) + clip(a, 0.8, a[0, 0] + 0.5)
            expm1(a) + log2(a) * log10(9 * a) + erfc(a) + lgamma(a) + lgamma(9 * a) + lgamma(a / 2 - 2)
            prod(a) + prod(a, 0) + var(a) * std(a, 1) + logsumexp(a) * logsumexp(a, 0) + median(a, 1) + quantile(a, 0.3)
            cumsum(a, 0) * cumprod(a) + sort(a) * flip(a) + roll(a, 1, 0) + swap_axes(pad(tril(a), 1, 1, 0, a[0, 0]), 0, 1)[1, 1]
            scatter_add(triu(a), [2, 0, 2], a * a) + [linspace(a[0, 0], a[1, 1], 4)] + diag(a[0])[1:] * diag(a)[1] + squeeze(a[:1, :1], 0)[0]
            both(x => top_k(x, 2), a) + both(x => fft(x, x * b), a) + both(x => ifft(x * x, b), a)
            solve(a[:, :3] + eye(3), a) + solve_lower(a[:, :3], a) + solve_upper(a[:, 1:], a * b) + inverse(a[:, 1:] + eye(3)) @ b
            det(a[:, :3]) * logdet(a[:, 1:]) + cholesky(a[:, :3] + 3 * eye(3))
            both(x => qr(x), a) + both(x => qr(x), transpose(a)) + both(x => eigh(x), a[:, :3])
            three(x => svd(x), a) + three(x => svd(x), transpose(a)) + three(x => svd(x), a[:, 1:])
            sum(lstsq(a, a[:, :2] * b[:, 2:]) ** 2) + lstsq(transpose(a), transpose(b)) + sum(lstsq(a[:, :1] @ a[:1], b))
            conv(reshape(a, 1, 6, 2), reshape(a * b, 3, 2, 2), 2, 1) + max_pool(reshape(a, 1, 6, 2), 4, 1) * mean_pool(reshape(a, 1, 6, 2), 2)
            grad(sum(conv(reshape(a, 1, 3, 4, 1), reshape(a, 2, 3, 1, 2), 2, 2) ** 3) + sum(cumprod(a) * sort(a)), a)
            grad(sum(solve(a[:, :3] + eye(3), a) ** 2) + det(a[:, 1:]) + sum(cholesky(a[:, :3] + 3 * eye(3)) * b[:, 1:]), a)
            grad(both(x => qr(x), a) + both(x => eigh(x), a[:, :3]) + three(x => svd(x), a) + sum(lstsq(a, b) ** 2), a)
            map(v => solve(a[:, :3] + eye(3), reshape(v, 3, 1)), transpose(a)) + sum(map(v => det(reshape(v, 2, 2)), a))
            matrix(without({p: a[0], q: a[1] * a[2], r: b[0]}, "r")) * drop_missing(a)[0, 0]
            """.lines().toList();

    private static String program(String function) {
        return """
            def twice(p: tensor[n x k], q: tensor[n x k]) = p * p + stop_gradient(0 * p) + q
            def squared(p: tensor[?x4]) = p[1:] * p[:-1]
            def left(p, q) = sin(p)
            def weighed(y) = sum(flatten(y) * cos(arange(dim(flatten(y), 0))))
            def both(f, a) {
              let p, q = f(a)
              return weighed({p, q})
            }
            def three(f, a) {
              let p, q, r = f(a)
              return weighed({p, q, r})
            }
            def ignoring(a) {
              let h = 2 * a
              for i in range(2) {
                let h = left(h, a)
              }
              return h * a
            }
            def iterated(a) {
              let h = a
              let other = a[0]
              for i in range(3) {
                let swap = h[i]
                let h = put(tanh(h * a), 2 - i, other)
                for j in range(i) {
                  let swap = swap * a[j]
                }
                let other = swap
              }
              return h + reshape(other, 1, 4)
            }
            def value(a: tensor[3x4], b: tensor[3x4]) {
              let y = %s
              return sum(y * y) + sum(y)
            }
            let a = 0.5 + uniform(1, 3, 4)
            let b = 0.5 + uniform(2, 3, 4)
            let differences = zeros(12)
            for i in range(12) {
              let step = 1e-6 * reshape(one_hot(i, 12), 3, 4)
              let differences = put(differences, i, (value(a + step, b) - value(a - step, b)) / 2e-6)
            }
            print grad(value(a, b), a), differences
            """.formatted(function);
    }

    static List<String> functions() {
        return FUNCTIONS;
    }

    @ParameterizedTest
    @MethodSource("functions")
    void agreesWithFiniteDifferences(String function) {
        for (String flags : List.of("-O1", "--device reference")) {
            List<double[]> printed =
                    Run.program(program(function), flags).succeeded().tensors();
            double largest = Arrays.stream(printed.get(1)).map(Math::abs).max().orElseThrow();
            assertThat(largest).isBetween(1e-3, 1e9);
            assertThat(printed.get(0)).as(flags).containsExactly(printed.get(1), within(1e-6 * largest));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | let y = sqrt(i * z + i)                   | 0.5
            1 | let y = y + s; let s = sqrt(s)            | 1
            1 | let root = 3 * z; let y = root            | 3
            0 | let y = y + root                          | 0
            2 | for j in range(i - 1) {; let y = root; }  | 0
            1 | let p = root; let q = root; for j in range(2) {; let p = z; let q = z; }; let y = p + q | 2
            2 | let y, s = pair(s + i, s); let s = z      | 1
            """)
    void whatNeverReachesTheResultCannotPoisonIt(int count, String body, double expected) {
        // Each square root of 0 has an infinite slope, but no path from it to the result.
        String source = """
                def pair(a, b) {
                  return a, sqrt(b)
                }
                def looped(z: tensor[1], root: tensor[1]) {
                  let s = z
                  let y = 0 * z
                  for i in range(%d) {
                    %s
                  }
                  return y
                }
                let z = [0]
                print grad(looped(z, sqrt(z)), z)
                """.formatted(count, body.replace(";", "\n"));
        for (String flags : List.of("-O1", "--device reference")) {
            assertThat(Run.program(source, flags).succeeded().tensors().getFirst())
                    .as(flags)
                    .containsExactly(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | let y = y + m; let m = sqrt(m - 1.75)  | 3    | -2
            0 | let y = y * root                       | 1    | 0
            1 | let r = (x - 2) ** 1.5; let t = x; for j in range(2) {; for k in range(j) {; let t = t + r; }; }; let s = grad(t, x); for j in range(0) {; let y = y * s; } | 1 | 0
            1 | let y = y * m; let m = log(m - 2)      | 4    | 2
            2 | let y = sqrt(m - 2); let m = m * m + 2 | 1    | 0
            """)
    void norItsSecondDerivative(int count, String body, double first, double second) {
        String source = """
                let x = [2]
                let y = x
                let m = x
                let root = sqrt(x - 2)
                for i in range(%d) {
                  %s
                }
                let slope = grad(y, x)
                print slope, grad(slope, x)
                """.formatted(count, body.replace(";", "\n"));
        for (String flags : List.of("-O1", "--device reference")) {
            assertThat(Run.program(source, flags).succeeded().tensors())
                    .as(flags)
                    .containsExactly(new double[] {first}, new double[] {second});
        }
    }

    /** Rows with a NaN or an infinity are masked out after the product. Dropping them before it is the oracle. */
    @ParameterizedTest
    @CsvSource({"6, 3, 2", "6, 3, 1", "6, 1, 5", "300, 70, 9", "2100, 5, 18"})
    void whatAProductsResultDoesNotUseCannotPoisonIt(int rows, int depth, int columns) {
        String source = """
        def loss(x, w, used) = sum(where(used, tanh(x @ w), 0) ** 2)
        def slopes(x, w, used) {
          let slope = grad(loss(x, w, used), w)
          return concat(slope, grad(sum(slope * slope), w), 0)
        }
        def unsized(x: tensor[n x d], w: tensor[d x c], used: tensor[n x 1]) = slopes(x, w, used)
        let used = reshape(arange(%1$d) %% 3 > 0, %1$d, 1)
        let clean = normal(1, %1$d, %2$d) * used
        let gaps = where(used, clean, where(clean + uniform(2, %1$d, %2$d) > 0.5, nan, inf))
        let w = normal(3, %2$d, %3$d) / 4
        print slopes(clean, w, used), slopes(gaps, w, used)
        for i in range(1) {
          print unsized(gaps[i:, i:], w[i:, i:], used[i:])
        }
        print grad(sum(gaps @ w), w)[0, 0]
        """.formatted(rows, depth, columns);
        for (String flags : List.of("", "--strict-fp", "--device reference", "--device sim")) {
            List<double[]> printed = Run.program(source, flags).succeeded().tensors();
            assertThat(printed.getFirst()).doesNotContain(0, Double.NaN);
            assertThat(printed.get(1)).as(flags).containsExactly(printed.getFirst(), within(1e-7));
            assertThat(printed.get(2)).as(flags).containsExactly(printed.getFirst(), within(1e-7));
            assertThat(Double.isFinite(printed.getLast()[0]))
                    .as("with the gaps used, %s", flags)
                    .isFalse();
        }
    }

    @Test
    void conjugateGradientsThatHaveConvergedPassTheirGradient() throws IOException {
        Path example = Run.written(Files.readString(Run.CHECKOUT.resolve("examples/lib/solvers.mg")));
        String source = """
        import "%s"
        let b = ones(3, 1)
        let x, steps = conjugate_gradients(v => 2 * v, b, 1e-12)
        print grad(sum(x), b)
        """.formatted(example.getFileName());
        for (String flags : List.of("-O1", "--device reference")) {
            assertThat(Run.program(source, flags).succeeded().tensors().getFirst())
                    .containsExactly(new double[] {0.5, 0.5, 0.5}, within(1e-12));
        }
    }

    @Test
    void everyDifferentiableBuiltInIsCovered() {
        assertThat(FrontEnd.get().builtins())
                .extracting(FunctionDoc::name)
                .allMatch(name -> NOT_DIFFERENTIABLE.contains(name)
                        || Pattern.compile("\\b" + name + "\\(")
                                .matcher(String.join("\n", FUNCTIONS))
                                .find());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            relu(a)                          | 0, 0, 1, 1
            abs(a)                           | -1, 0, 1, 1
            max(a)                           | 0, 0, 0.5, 0.5
            maximum(a, 0)                    | 0, 0.5, 1, 1
            minimum(a, 2)                    | 1, 1, 0.5, 0.5
            a ** 0 + a ** 1                  | 1, 1, 1, 1
            where(a > 0, sqrt(a), 0)[1:2]    | 0, 0, 0, 0
            where(a > 0, log(a) / a, a)[:2]  | 1, 1, 0, 0
            sqrt(a * a)                      | -1, 0, 1, 1
            max(sqrt(a + 2) + 0 * log1p(a * a)) | 0, 0, 0.125, 0.125
            a * stop_gradient(a)             | -1, 0, 2, 2
            floor(a) + (a > 0) + a // 2      | 0, 0, 0, 0
            a * alias                        | -2, 0, 4, 4
            grad(sum(a * alias), alias)      | 1, 1, 1, 1
            """)
    void atKinksAndByBinding(String function, String gradient) {
        String source = "let a = [-1, 0, 2, 2]\nlet alias = a\nprint grad(sum(" + function + "), a)";
        double[] expected = Pattern.compile(", ")
                .splitAsStream(gradient)
                .mapToDouble(Double::parseDouble)
                .toArray();
        for (String flags : List.of("-O1", "--device reference")) {
            assertThat(Arrays.stream(Run.program(source, flags)
                                    .succeeded()
                                    .tensors()
                                    .getFirst())
                            .map(value -> value + 0.0)
                            .toArray())
                    .as(flags)
                    .containsExactly(expected);
        }
    }
}
