package org.mg.tests.numerics;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.program.FunctionDoc;
import org.mg.tests.support.Run;

/** The programs in the resources' {@code numerics} folder, which assert what the library's results must satisfy. */
class PropertiesTest {
    private static final Path FOLDER = Path.of("src/test/resources/numerics");

    @ParameterizedTest
    @CsvSource({
        "matrices.mg, sizes=10 -O1",
        "matrices.mg, sizes=7 --device reference",
        "sequences.mg, lengths=34 -O1",
        "sequences.mg, lengths=23 --device reference"
    })
    void hold(String program, String flags) {
        assertThat(Run.file(FOLDER.resolve(program), flags)
                        .succeeded()
                        .tensors()
                        .getFirst())
                .containsExactly(1);
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "matrices.mg, sizes=12",
        "matrices.mg, sizes=11 -O1 --cpu x86-64",
        "matrices.mg, sizes=11 -O1 --cpu x86-64-v3",
        "matrices.mg, sizes=5 -O1 --device sim",
        "sequences.mg, lengths=35",
        "sequences.mg, lengths=34 -O1 --cpu x86-64",
        "sequences.mg, lengths=34 -O1 --cpu x86-64-v3",
        "sequences.mg, lengths=17 -O1 --device sim",
        "sequences.mg, lengths=9 -O1 --device sim --strict-fp"
    })
    void holdAtEverySizeAndOnEveryTarget(String program, String flags) {
        assumeTrue(!flags.contains("v3") || Cpu.host().hasFusedMultiplyAdd());
        hold(program, flags);
    }

    @ParameterizedTest
    @CsvSource({"values.mg, cpu", "values.mg, reference", "std.mg, cpu", "std.mg, reference"})
    void testsPass(String file, String device) {
        Run run = Run.mgc("test", FOLDER.resolve(file), "--debug", "-O1", "--device", device);
        assertThat(run.out()).containsPattern("\\n[1-9]\\d* passed, 0 failed");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"values.mg", "std.mg"})
    void testsPassInTheSimulator(String file) {
        testsPass(file, "sim");
    }

    @Test
    void theNumberOfThreadsChangesNoBit() {
        String source = """
                let a = normal(1, 330, 330)
                let q, r = qr(a[:, :290])
                let values, vectors = eigh(a)
                let u, s, vt = svd(a)
                let re, im = fft(flatten(a), 0)
                let all = {q, r, values, vectors, u, s, vt, re, im, l: cholesky(a + 50 * eye(330)), x: solve(a, a[:, :99])}
                print sum(flatten(all) * 1e15 % 1), sum(argsort(flatten(a)) * flatten(a))
                """;
        assertThat(Run.program(source, "-O1 --threads 1").succeeded().out())
                .isEqualTo(Run.program(source, "-O1 --threads 3").out());
    }

    /** A function's documentation has "Example: `CALL` gives `RESULT`", with further results after "and". */
    @Test
    void theExamplesInTheDocumentationAreTrue() {
        String documentation = Stream.concat(
                        FrontEnd.get().builtins().stream().map(FunctionDoc::text),
                        StandardLibrary.MODULES.stream()
                                .map(name -> StandardLibrary.module(name)
                                        .orElseThrow()
                                        .text()))
                .collect(joining("\n"));
        StringBuilder program = new StringBuilder();
        StandardLibrary.MODULES.forEach(name -> program.append("import \"" + name + "\"\n"));
        List<String> lines =
                documentation.lines().filter(line -> line.contains("Example:")).toList();
        for (String line : lines) {
            List<String> quoted = Pattern.compile("`(.*?)`")
                    .matcher(line)
                    .results()
                    .map(match -> match.group(1))
                    .toList();
            List<String> names = IntStream.range(1, quoted.size())
                    .mapToObj(i -> "result" + i)
                    .toList();
            program.append("let %s%s = %s\n"
                    .formatted(String.join(", ", names), line.endsWith("first.") ? ", _" : "", quoted.getFirst()));
            for (int i = 1; i < quoted.size(); i++) {
                // Only values of one shape can be stacked.
                program.append("let _ = [result%d, %s]\n".formatted(i, quoted.get(i)));
                program.append("assert abs(result%d - (%s)) <= 1e-5 * abs(%2$s) + 1e-9 * (%2$s == 0)\n"
                        .formatted(i, quoted.get(i)));
            }
        }
        assertThat(lines).hasSizeGreaterThan(80);
        Run.program(program.toString(), "--device reference").succeeded();
    }
}
