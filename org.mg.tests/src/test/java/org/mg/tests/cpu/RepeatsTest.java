package org.mg.tests.cpu;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.tests.support.Run;

/** Long programs, whose repeated stretches are compiled once. */
class RepeatsTest {
    private static final String START = """
            def squash(a: tensor[m x n]) = tanh(a) / 2
            let x = reshape(sin(arange(15)), 5, 3)
            let w = reshape(cos(arange(9)), 3, 3)
            let kept = w
            """;

    private static final String STEP = """
            let h = softmax(x @ w, 1)
            let w = w - 0.1 * transpose(x) @ (h - squash(x))
            let w = put(w, 1, w[0] * 0.5 + w[1] / 2)
            """;

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "let w = w * (1 - 0.001 * {step})",
                "let w = w + [[0.00{step}]]",
                "let w = w + 0.01 * abs(sin(w)) ** ({step} % 3 + 1)",
                "let w = w - 0.01 * grad(sum(tanh(x @ w) * h), w)",
                "let kept = kept + w * ({step} % 2)",
                "let w{step} = w\nlet unused{step} = w @ w\nlet kept = kept + w{half}",
                "let w = w + 0.01 * take(w, [2, 0, 1])",
                "let w = w * 0.9 + tanh(w) * 0.1 + sin(w) * 0.01 - cos(w) * 0.01 + w * w * 0.001\nprint {step}, sum(h * x)"
            })
    void aLongProgramAgreesWithTheInterpreter(String extra) {
        Run.assertAgreesWithReference(START + steps(150, extra) + "print w, kept, h", "");
    }

    @Test
    void soDoesOneOnTheGpu() {
        Run.assertAgreesWithReference(START + steps(150, "") + "print w, kept, h", "--device sim");
    }

    @Test
    void soDoesOneInALoopInADef() {
        Run.assertAgreesWithReference(
                START + "def f(x, w) {\nfor i in range(2) {\n" + steps(150, "let w = w + 0.01 * i")
                        + "}\nreturn w\n}\nprint f(x, w)",
                "");
    }

    @Test
    void aFailedCheckNamesItsOwnRepeat() {
        Run run = Run.program(START + steps(150, "let w = w + take(w, [0, 1, 2 + {step} // 140])"), "");

        assertThat(run.status()).isEqualTo(134);
        assertThat(run.err()).contains(".mg:" + (4 + 4 * 141) + ":");
    }

    @Test
    void theCodeGrowsFarSlowerThanTheProgram() {
        assertThat(codeBytes(2000)).isLessThan(2 * codeBytes(500));
    }

    /** Of LLVM IR and of tables. */
    private static long codeBytes(int steps) {
        CheckedProgram program = FrontEnd.get()
                .check(SourceFile.of(Path.of("long.mg"), START + steps(steps, "let w = w * 0.99") + "print w"));
        Options options = new Options(3, false, true, true, false, Cpu.host().plainest(), Gpu.SM_80);
        LibrarySource source =
                new Pipeline(program, Entries.TOP_LEVEL, options).libraries().cpu();
        return source.parts().stream().mapToLong(part -> part.ir().length()).sum()
                + source.binaries().values().stream()
                        .mapToLong(data -> data.bytes().length)
                        .sum();
    }

    private static String steps(int count, String extra) {
        return IntStream.range(0, count)
                .mapToObj(step -> STEP + extra.replace("{step}", "" + step).replace("{half}", "" + step / 2) + "\n")
                .collect(joining());
    }
}
