package org.mg.tests.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.support.Run;

/** Branches, while loops, strides, params, texts and assertions on their way through MLIR. */
class ControlFlowTest {
    private static final List<String> STAGES = List.of("mlir", "ir --stage mg", "ir --stage structured");
    private static final Path TEXTS = Run.written("""
            # The size of a step.
            param rate = 0.5
            param steps = 2
            param shift = -1

            def checked(p: {w: tensor[n], inner: {"a {b}": tensor[]}}) {
              assert p.w < 10, f"w has grown to {max(p.w):.1f}"
              return p
            }

            let p = {w: [1, 2], inner: {"a {b}": shift}}
            for i in range(steps) {
              let p = checked(p * (1 + rate))
              print f"step {i:02d} of {steps} {{:}}", p, "and", p.w
              save f"w{i}.csv", p.w
            }
            """);

    @TempDir
    Path folder;

    private static Run mgc(String words, Path file) {
        return Run.mgc(Stream.concat(Stream.of(words.split(" ")), Stream.of(file, "--debug"))
                .toArray());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("test.mlir"), text);
    }

    private Path printed(String command, Path program) throws IOException {
        return file(mgc(command, program).succeeded().out());
    }

    static Stream<Arguments> programs() {
        return MlirSamples.forUpstream().stream()
                .flatMap(program -> STAGES.stream().map(stage -> Arguments.of(program, stage)));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void eachStageReadsBackAndDoesWhatTheInterpreterDoes(Path program, String stage) throws IOException {
        Path text = printed(stage, program);
        assertThat(mgc("opt", text)).isEqualTo(new Run(0, Files.readString(text), ""));

        Run expected = Run.file(program, "--device reference");
        Run run = Run.file(text, "-O0");
        run.assertPrints(expected.prints());
        assertThat(run.status()).isEqualTo(expected.status());
        assertThat(run.failure()).isEqualTo(expected.failure());
    }

    @ParameterizedTest
    @MethodSource("org.mg.tests.mlir.MlirSamples#forUpstream")
    void whatIsWrittenForUpstreamReadsBackToo(Path program) throws IOException {
        Run expected = mgc("run --device reference --print memref", program);
        Run run = mgc("run -O0 --print memref", printed("mlir --dialect linalg", program));
        assertThat(run.out().replaceAll("0x\\w+", "")).isEqualTo(expected.out().replaceAll("0x\\w+", ""));
        assertThat(run.failure()).isEqualTo(expected.failure());
    }

    @ParameterizedTest
    @CsvSource({"mlir", "ir --stage mg", "ir --stage structured", "mlir --dialect linalg"})
    void eachStageHasTheOperationsOfScf(String stage) {
        assertThat(mgc(stage, MlirSamples.FOLDER.resolve("branches.mg")).out())
                .contains(" = scf.if ", "} else {")
                .doesNotContain("scf.while");
        assertThat(mgc(stage, MlirSamples.FOLDER.resolve("early_exits.mg")).out())
                .contains(" = scf.while (", "scf.condition(", "} do {");
    }

    @ParameterizedTest
    @CsvSource({"mlir", "ir --stage structured"})
    void paramsTextsAndAssertionsKeepTheirMeaning(String stage) throws IOException {
        Path text = printed(stage, TEXTS);
        assertThat(mgc("opt", text).out()).isEqualTo(Files.readString(text));
        assertThat(Run.mgc("run", text, "-O0", "rate=1", "shift=-3").succeeded().out())
                .isEqualTo("""
                step 00 of 2 {:} {w: [2, 4], inner: {"a {b}": -6}} and [2, 4]
                step 01 of 2 {:} {w: [4, 8], inner: {"a {b}": -12}} and [4, 8]
                """);
        assertThat(folder.resolve("w1.csv")).hasContent("4.0\n8.0\n");

        Run failed = Run.mgc("run", text, "-O0", "steps=9");
        assertThat(failed.status()).isEqualTo(134);
        assertThat(failed.err())
                .startsWith("mg.assert: w has grown to 10.1\n")
                .contains("p.w < 10 is false at [1]: the left side is 10.125, and the right 10\n")
                .endsWith(" = 3\n");
        assertThat(Run.mgc("run", text, "steps=-1").err())
                .contains("steps takes a whole number from 0 to 2^40", "rate=0.5  The size of a step.");
    }

    @Test
    void aFailureNamesTheCallsAndTheIterations() throws IOException {
        Path text = file("""
                func.func private @check(%n: index) {
                  %c2 = arith.constant 2 : index
                  %small = arith.cmpi slt, %n, %c2 : index
                  cf.assert %small, "too large"
                  return
                }
                func.func @main() {
                  %c0 = arith.constant 0 : index  %c1 = arith.constant 1 : index  %true = arith.constant true
                  scf.while (%n = %c0) : (index) -> index { scf.condition(%true) %n : index } do { ^bb0(%n: index):
                    %next = arith.addi %n, %c1 : index
                    scf.for %i = %c1 to %next step %c1 {
                      func.call @check(%i) : (index) -> ()
                    }
                    scf.yield %next : index
                  }
                  return
                }""");
        assertThat(mgc("run -O0", text).err().replace(text + ":", "")).isEqualTo("""
                too large
                  at 4:3: sizes 3 and 2
                  in check, called at 12:7
                  in the loop at 11:5, where %i = 2
                  in the loop at 9:3, in iteration 3
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scf.while (%v = %any) : (!t) -> !t { scf.condition(%true) %v : !t } do { ^bb0(%v: !t): scf.yield %none : !t } | scf.condition: shapes differ at runtime
            scf.if %true -> index { scf.yield %huge : index } else { scf.yield %c0 : index }                              | scf.if: an integer is past the limit of 2^53
            """)
    void whatARegionCannotPassOnFailsAtRunTime(String operation, String message) throws IOException {
        Run run = mgc("run -O0", file("""
                !t = tensor<?xf64>
                func.func @main() {
                  %true = arith.constant true  %c0 = arith.constant 0 : index  %huge = arith.constant 9007199254740993 : index
                  %a = arith.constant dense<1.0> : tensor<2xf64>  %any = tensor.cast %a : tensor<2xf64> to !t
                  %none = tensor.empty(%c0) : !t
                """ + operation + "\nreturn }"));
        assertThat(run.status()).as(run.err()).isEqualTo(134);
        assertThat(run.err()).startsWith(message + "\n");
    }
}
