package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.tests.support.Run;

class CommandLineTest {
    @TempDir
    Path folder;

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    @Test
    void aLinkToAFolderIsAFolder() throws IOException {
        Path real = Files.createDirectories(folder.resolve("real/inner")).getParent();
        file("real/inner/a.mg", "print nothing");
        Files.createSymbolicLink(real.resolve("inner/cycle"), real);
        Run run = Run.mgc("check", Files.createSymbolicLink(folder.resolve("link"), real));
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).containsOnlyOnce("error: unknown name").contains("link/inner/a.mg:1");
    }

    @Test
    void libReplacesItsOwnHeaderWithTheSameBytesAndNoOther() throws IOException {
        Object[] command = {"lib", file("ops.mg", "def f(a: tensor[2]) = a"), "--shared", "-O0", "-o", folder};
        Run.mgc(command).succeeded();
        byte[] first = Files.readAllBytes(folder.resolve("libops.so"));
        Run.mgc(command).succeeded();
        assertThat(folder.resolve("libops.so")).hasBinaryContent(first);

        Path header = file("ops.h", "int mine(void);");
        assertThat(Run.mgc(command).err()).startsWith("mgc: cannot write " + header + ": mgc did not generate it");
        assertThat(header).hasContent("int mine(void);");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            run @/none.mg                 | cannot read @/none.mg: no such file or folder
            check @/none.mg               | cannot read @/none.mg: no such file or folder
            ptx @                         | cannot read @: it is a folder
            run /dev/null                 | cannot read /dev/null: it is not a regular file
            run @/binary.mg               | cannot read @/binary.mg: it is a binary file, not text
            run @/ok.mg --fast            | unknown option '--fast' (see 'mgc run --help')
            run @/ok.mg @/ok.mg           | unexpected argument '@/ok.mg'; a parameter is set as NAME=VALUE
            run                           | missing required parameter: 'FILE' (see 'mgc run --help')
            walk @/ok.mg                  | unknown command 'walk' (see 'mgc --help')
            run @/ok.mg --print xml       | --print takes pretty, memref, json; not 'xml' (see 'mgc run --help')
            run @/ok.mg --device tpu      | --device takes cpu, cuda, sim, reference; not 'tpu' (see 'mgc run --help')
            run @/ok.mg --stats           | --stats needs --device sim
            build @/ok.mg --arch sm_90    | --arch needs --device cuda
            run @/ok.mg --threads 0       | --threads takes 1 or more, not 0
            run @/ok.mg -O7               | -O takes 0 to 3, not 7
            llvm @/ok.mg --cpu abacus     | unknown CPU 'abacus'; try x86-64, x86-64-v3 (AVX2) or x86-64-v4 (AVX-512)
            llvm @/ok.mg -o @/no/out.ll   | cannot write @/no/out.ll: no such file or folder
            llvm @/ok.mg -o @/ok.mg       | cannot write @/ok.mg: it is the source file
            """)
    void badUsageIsOneLineAndStatusTwo(String arguments, String message) throws IOException {
        file("ok.mg", "print [1]");
        Files.write(folder.resolve("binary.mg"), new byte[] {0x7F, 'E', 'L', 'F', 2, 1, 1, 0, 0, 0});
        Run run = Run.mgc(Pattern.compile(" +")
                .splitAsStream(arguments)
                .map(argument -> argument.replace("@", folder.toString()))
                .toArray());
        assertThat(run).isEqualTo(new Run(2, "", "mgc: " + message.replace("@", folder.toString()) + "\n"));
    }

    @Test
    void aDiagnosticShowsItsOperands() throws IOException {
        Path file = file("a.mg", "let wide = ones(2, 3)\n\tprint \"名\", wide @ wide\n");
        assertThat(Run.mgc("run", file)).isEqualTo(new Run(1, "", file + """
                :2: error: cannot multiply (matmul) shapes 2x3 and 2x3: inner dimensions differ
                  2 |     print "名", wide @ wide
                    |                 ^^^^   ^^^^
                    |                 2x3    2x3
                    hint: the left has 3 columns and the right has 2 rows; transposing the right would fit
                """));
    }

    @Test
    void aLongLineIsCutToAWindow() throws IOException {
        List<String> lines = Run.mgc("check", file("a.mg", "print [" + "1, ".repeat(5000) + "] + [1, 2]"))
                .err()
                .lines()
                .toList();
        assertThat(lines.get(1))
                .startsWith("  1 | print [1, 1,")
                .contains(" ... ")
                .endsWith("1, ] + [1, 2]")
                .hasSizeLessThan(80);
        assertThat(lines.get(3).indexOf("2", 20)).isEqualTo(lines.get(1).indexOf("[1, 2]"));
    }

    @Test
    void colourIsForTerminalsThatWantIt() throws IOException {
        Path file = file("a.mg", "print a # \033[2J");
        assertThat(Run.with(Map.of(), true, "check", file).err())
                .contains("\033[1;31m")
                .doesNotContain("\033[2J");
        assertThat(Run.with(Map.of("NO_COLOR", "1"), true, "check", file).err()).doesNotContain("\033");
    }

    @Test
    void runShowsNoWarningsButCheckDoes() throws IOException {
        Path file = file("a.mg", "let unused = [1]");
        assertThat(Run.mgc("run", file)).isEqualTo(new Run(0, "", ""));
        assertThat(Run.mgc("check", folder).succeeded().err()).startsWith(file + ":1: warning: 'unused' is never used");
    }

    @Test
    void checkListsShapesAndSpeaksJson() throws IOException {
        Path file = file("a.mg", "let a = ones(2, 3)\nprint a @ a");
        assertThat(Run.mgc("check", "--shapes", file).out()).isEqualTo(file + ":1: a: tensor[2x3]\n");

        Run run = Run.mgc("check", file, "--format", "json");
        JsonObject error = JsonParser.parseString(run.out())
                .getAsJsonObject()
                .getAsJsonArray("diagnostics")
                .get(0)
                .getAsJsonObject();
        assertThat(run.status()).isEqualTo(1);
        assertThat(Stream.of("line", "column", "endColumn", "severity", "code")
                        .map(key -> error.get(key).getAsString()))
                .containsExactly("2", "7", "12", "error", "matmul-shapes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference"})
    void theThreePrintFormats(String device) throws IOException {
        Path file = file("a.mg", "print [[1, 2.5], [-3, 1 / 3]]");
        UnaryOperator<String> printed = format -> Run.mgc("run", "--print", format, "--device", device, file)
                .succeeded()
                .out();
        assertThat(printed.apply("pretty")).isEqualTo("[[ 1,      2.5],\n [-3, 0.333333]]\n");
        assertThat(printed.apply("json"))
                .isEqualTo("[{\"shape\": [2, 2], \"data\": [1.0, 2.5, -3.0, 0.3333333333333333]}]\n");
        assertThat(printed.apply("memref"))
                .endsWith(
                        " rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data = \n[[1,   2.5], \n [-3,   0.333333]]\n");
    }

    @Test
    void bigTensorsAreAbridgedOnATerminalOnly() throws IOException {
        Path file = file("a.mg", "print arange(5000)");
        assertThat(Run.with(Map.of(), true, "run", file).out()).contains("...").doesNotContain("2500");
        assertThat(Run.mgc("run", file).out()).contains("2500");
    }

    @Test
    void theCacheIsUsedUnlessRefused() throws IOException {
        Path cache = folder.resolve("cache");
        Map<String, String> settings = Map.of("MGC_CACHE", cache.toString());
        Path file = file("a.mg", "print exp([0])");
        Run.with(settings, false, "run", file, "--no-cache").succeeded();
        assertThat(cache).doesNotExist();

        Run.with(settings, false, "run", file).succeeded();
        Path entry = cache.toFile().listFiles()[0].toPath();
        Object identity = Files.getAttribute(entry, "unix:ino");
        assertThat(Run.with(settings, false, "run", file).out()).isEqualTo("[1]\n");
        assertThat(Files.getAttribute(entry, "unix:ino")).isEqualTo(identity);

        assertThat(Run.with(settings, false, "run", file("a.mg", "print exp([0]) + 1"))
                        .out())
                .isEqualTo("[2]\n");
        assertThat(Run.with(Map.of("MGC_CACHE", file.toString()), false, "run", file)
                        .out())
                .isEqualTo("[2]\n");
    }

    @Test
    void aLargeTableIsEmbeddedAndPartOfTheCachesKey() throws IOException {
        Path program = file("a.mg", "print sum(load(\"t.csv\"))");
        file("t.csv", "1.5,2\n".repeat(2000));
        assertThat(Run.mgc("run", program).out()).isEqualTo("7000\n");
        file("t.csv", "1.5,2\n".repeat(1999) + "1.5,12\n");
        assertThat(Run.mgc("run", program).out()).isEqualTo("7010\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ir --stage mg          | mg.matmul %arg0, %arg0 : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64>
            ir --stage structured  | iterator_types = ["parallel", "parallel", "reduction"]
            ir --stage loops       | kernel @square_kernel_0(
            ir --stage gpu         | gpu_kernel @square_kernel_0(
            ir --stage asm         | mg_a_square:
            llvm                   | alloca
            llvm --optimized       | tail call
            ptx --arch sm_120      | .target sm_120
            """)
    void everyStageCanBeShown(String command, String excerpt) throws IOException {
        Path file = file("a.mg", "def square(m: tensor[n x n]) = m @ m");
        assertThat(Run.mgc((Object[]) (command + " " + file).split(" +"))
                        .succeeded()
                        .out())
                .contains(excerpt);
    }

    @Test
    void intermediateFilesAndTimesOnRequest() throws IOException {
        Path kept = folder.resolve("kept");
        Run run = Run.with(Map.of("MGC_KEEP", kept.toString()), false, "run", "--time", file("a.mg", "print exp([0])"))
                .succeeded();
        assertThat(kept.toFile().list())
                .contains("a.mg.mlir", "a.structured.mlir", "a.loops", "part0.ll", "part0.o", "library.so");
        assertThat(run.err()).containsPattern("(?m)^check +[0-9.]+ ms$");
    }
}
