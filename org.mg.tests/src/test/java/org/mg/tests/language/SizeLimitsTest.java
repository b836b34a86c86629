package org.mg.tests.language;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

/** Programs as large as the limits allow compile and run, and larger ones get one error. */
@Tag("slow")
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SizeLimitsTest {
    private static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count).mapToObj(line).collect(joining("\n", "", "\n"));
    }

    private static String sumOf(int count, String term) {
        return String.join(" + ", Collections.nCopies(count, term));
    }

    private static List<Double> printed(String source) {
        return Run.program(source, "").succeeded().tensors().stream()
                .map(values -> values[0])
                .toList();
    }

    private static void assertRefused(Run run, String placeAndMessage) {
        assertThat(run.status()).as(run.err()).isEqualTo(1);
        assertThat(run.err().lines().filter(line -> line.contains(": error: ")))
                .singleElement()
                .asString()
                .containsPattern(placeAndMessage);
    }

    @Test
    void aSumOfAHundredThousandTermsAndItsGradient() {
        assertThat(printed("let a = 3 * ones(100)\nlet s = sum(" + sumOf(100_000, "a") + ")\nprint s, grad(s, a)"))
                .containsExactly(3e7, 1e5);
    }

    @Test
    void fortyDefsThatEachCallThePreviousOneTwice() {
        String source = "def f0(a) = a * a\n"
                + lines(40, k -> "def f%d(a) = f%d(a) + f%<d(a)".formatted(k, k - 1))
                + "def g0(a) = a + 1\n"
                + lines(40, k -> "def g%d(a) = g%d(g%<d(a))".formatted(k, k - 1))
                + """
                def forward(a: tensor[2]) = g40(a)
                def backward(a: tensor[2]) = grad(sum(f40(a)), a)
                let w = [3, 3]
                print f40(w), g16(w), grad(sum(f16(w)), w)
                """;
        assertThat(printed(source)).containsExactly(9 * 0x1p40, 3 + 0x1p16, 6 * 0x1p16);
        Path file = Run.written(source);
        assertThat(Run.mgc("check", file).succeeded().err()).isEmpty();
        assertThat(Run.mgc("llvm", file).succeeded().out()).contains("_forward(", "_backward(");
        assertThat(Run.mgc("ptx", file, "-O0").succeeded().out()).contains(".entry");
    }

    /** By shape, since each then has a kernel of its own to ask for. */
    @Test
    void tenThousandSpecialisations() {
        String source = "def f(a) = sum(a)\nlet t = [0]\n" + lines(10_000, "let t = t + f(ones(%d))"::formatted);
        assertThat(printed(source + "print t")).containsExactly(10_000 * 10_001 / 2.0);
        assertRefused(
                Run.program(source + "print f(ones(1, 2))\nprint f(ones(1, 3))", ""),
                ":10003: error: generic defs are specialised more than 10,000 times");
    }

    @Test
    void aThousandLevelsOfNesting() {
        IntFunction<String> calls = depth -> "let a = [2]\nlet b = " + "relu(".repeat(depth) + "a" + ")".repeat(depth);
        assertThat(printed(calls.apply(1000) + "\nprint b, grad(b, a)")).containsExactly(2.0, 1.0);
        assertRefused(Run.program(calls.apply(1001), ""), ":2: error: nesting is deeper than the limit of 1000 levels");

        IntFunction<String> loops = depth -> "let a = [2]\n" + lines(depth, "for i%d in range(1) {"::formatted)
                + "let a = a\n" + "}\n".repeat(depth);
        assertThat(printed(loops.apply(1000) + "print a")).containsExactly(2.0);
        assertRefused(Run.program(loops.apply(1001), ""), "nesting is deeper than the limit of 1000 levels");
    }

    @Test
    void rankEight() {
        String source = """
                let a = uniform(1, 2, 3, 1, 2, 2, 1, 3, 2)
                let b = softmax(permute(a, 7, 6, 5, 4, 3, 2, 1, 0), 3) @ uniform(2, 2, 5)
                print b, grad(sum(max(b * b, 1)), a)
                """;
        Run.assertAgreesWithReference(source, "", "--device sim");
        assertRefused(Run.program(source + "print [a]", ""), ":4: error: a tensor of rank 9 is past the limit of 8");
    }

    @Test
    void twoToTheFortyElements() {
        String largest = "def f(a: tensor[1048576 x 1048576]) = a @ transpose(a) + row_sum(a)";
        assertThat(Run.mgc("llvm", Run.written(largest)).succeeded().out()).contains("1048576");
        assertRefused(
                Run.program(largest.replace("6]", "7]"), ""), ":1: error: .* is past the limit of 2\\^40 elements");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "sim", "reference"})
    void anAllocationThatFailsEndsTheRunWithItsSizeAndPlace(String device) {
        Run run = Run.program("print [1]\nprint uniform(1, 1048576, 1048576)", "--device " + device);
        assertThat(run.status()).as(run.err()).isEqualTo(134);
        assertThat(run.tensors()).hasSize(1);
        assertThat(run.err()).contains("not enough", ".mg:2:7", "1099511627776 elements");
    }

    private static Run inASmallHeap(Path folder, String source) throws Exception {
        return Run.inChild(folder, Map.of(), "-Xmx100m", "run", Files.writeString(folder.resolve("big.mg"), source));
    }

    @Test
    void aDerivativeOfTooHighAnOrderIsRefusedBeforeTheHeapIsFull(@TempDir Path folder) throws Exception {
        String source = "let x = [1]\nlet y = tanh(x * x) * exp(x)\n" + "let y = grad(y, x)\n".repeat(40) + "print y";
        assertRefused(
                inASmallHeap(folder, source),
                "big.mg:4: error: the program is past the limit of [\\d,]+ operations, for a Java heap of \\d+ MiB");
    }

    @Test
    void soAreTooManySpecialisationsOfALongDef(@TempDir Path folder) throws Exception {
        String source = "def f(a) = " + sumOf(10_000, "a") + "\nprint "
                + IntStream.rangeClosed(1, 5000)
                        .mapToObj("f(ones(%d))"::formatted)
                        .collect(joining(", "));
        assertRefused(inASmallHeap(folder, source), "big.mg:2: error: the program is past the limit of .* operations");
    }
}
