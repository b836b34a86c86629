package org.mg.tests.gpu;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.nvptxcompiler.JNvPTXCompiler;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.support.Run;

/** The PTX that we write goes through NVIDIA's own assembler, which needs no GPU. */
class PtxTest {
    private static final Pattern SPILLS = Pattern.compile(
            "Function properties for (\\w+)\\s+[^\\n]*?(\\d+) bytes stack frame, (\\d+) bytes spill stores");

    /** Products of every shape of tile, with edges, sizes that are passed, and costly epilogues. */
    private static final String PRODUCTS = """
            def large(a: tensor[4096x4096], b: tensor[4096x4096]) = a @ b
            def ragged(a: tensor[4001x999], b: tensor[4003x999], c: tensor[1x4003]) = tanh(a @ transpose(b) + c)
            def deep(a: tensor[k x 4001], b: tensor[k x 4003]) = erf(transpose(a) @ b)
            def passed(a: tensor[m x k], b: tensor[k x n], c: tensor[1 x n]) = softplus(a @ b + c) ** c
            def batched(a: tensor[h x m x j x k], b: tensor[k x h x n x j]) = einsum("hmjk,khnj->nhm", a, b)
            def scattered(a: tensor[70x9x33x5], b: tensor[5x81x9x35]) = einsum("ajbk,kcjd->acbd", a, b)
            def thin(a: tensor[10x9000], b: tensor[9000x20]) = relu(a @ b)
            """;

    /** JCuda unpacks the assembler to a fixed name in the temporary folder, and loads whatever file has that name. */
    @BeforeAll
    static void loadTheAssemblerFromAPrivateFolder(@TempDir Path folder) throws IllegalAccessException {
        String usual = System.setProperty("java.io.tmpdir", folder.toString());
        try {
            MethodHandles.lookup().ensureInitialized(JNvPTXCompiler.class);
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
        assertThat(folder).isDirectoryContaining("glob:**/libJNvPTXCompiler*");
    }

    private static String ptx(Path program, Object... flags) {
        return Run.mgc(Stream.concat(Stream.of("ptx", program), Stream.of(flags))
                        .toArray())
                .succeeded()
                .out();
    }

    @Test
    void aFunctionThatIsNotInlinedStaysInTheModule() {
        String ptx = ptx(Run.written("print sin(uniform(1, 9))\nprint exp(uniform(2, 9))"), "-O0", "--no-fold");

        assertThat(ptx).contains("\n.func");
        assertThat(assemble(ptx, "sm_80")).doesNotStartWith("refused");
    }

    /** The assembler's report on each kernel, or its complaints. */
    private static String assemble(String ptx, String architecture) {
        byte[] text = (ptx + "\0").getBytes(UTF_8);
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        JNvPTXCompiler.nvPTXCompilerCreate(compiler, text.length - 1L, text);
        try {
            String[] options = {"--gpu-name=" + architecture, "--verbose"};
            return JNvPTXCompiler.nvPTXCompilerCompile(compiler, options.length, options) == 0
                    ? log(
                            compiler,
                            JNvPTXCompiler::nvPTXCompilerGetInfoLogSize,
                            JNvPTXCompiler::nvPTXCompilerGetInfoLog)
                    : "refused: "
                            + log(
                                    compiler,
                                    JNvPTXCompiler::nvPTXCompilerGetErrorLogSize,
                                    JNvPTXCompiler::nvPTXCompilerGetErrorLog);
        } finally {
            JNvPTXCompiler.nvPTXCompilerDestroy(compiler);
        }
    }

    private static String log(
            nvPTXCompilerHandle compiler,
            BiConsumer<nvPTXCompilerHandle, long[]> size,
            BiConsumer<nvPTXCompilerHandle, byte[]> content) {
        long[] length = {0};
        size.accept(compiler, length);
        byte[] log = new byte[(int) length[0] + 1];
        content.accept(compiler, log);
        return new String(log, UTF_8);
    }

    /** Asserts that the module assembles, and that no product kernel in it keeps anything in local memory. */
    private static void assertAssembles(String ptx, String architecture) {
        assertThat(ptx).contains(".target " + architecture).doesNotContain(".extern");
        String report = assemble(ptx, architecture);
        List<MatchResult> kernels = SPILLS.matcher(report)
                .results()
                .filter(function -> function.group(1).contains("_kernel_"))
                .toList();
        assertThat(kernels).as(report).isNotEmpty().hasSize((int)
                ptx.lines().filter(line -> line.contains(".entry")).count());
        for (MatchResult kernel : kernels) {
            if (ptx.contains("// " + kernel.group(1) + ": product")) {
                assertThat(List.of(kernel.group(2), kernel.group(3)))
                        .as(kernel.group())
                        .containsOnly("0");
            }
        }
    }

    @Test
    void aKernelsHeadingRunsStraightIntoItsCode() {
        String ptx = ptx(Run.written("def wave(a: tensor[n]) = sin(a)\n" + PRODUCTS));

        assertThat(ptx).doesNotContain("demoted", "Begin function");
        assertThat(ptx.indexOf(".global .align")).isBetween(0, ptx.indexOf("// wave_kernel_0"));
        assertThat(ptx)
                .containsPattern("indices  i64\n//   shared   0 bytes\n//   live     about \\d+ registers\n.visible");
    }

    @Tag("peers")
    @Test
    void aKernelsHeadingAgreesWithTheAssembler() {
        String ptx = ptx(Run.written(PRODUCTS.lines().findFirst().orElseThrow()));
        MatchResult said = first("shared   (\\d+) bytes\n//   live     about (\\d+)", ptx);
        MatchResult used = first("Used (\\d+) registers.*?(\\d+) bytes smem", assemble(ptx, "sm_80"));

        assertThat(said.group(1)).isEqualTo(used.group(2));
        assertThat(Double.parseDouble(said.group(2)))
                .isCloseTo(Double.parseDouble(used.group(1)), withinPercentage(25));
    }

    private static MatchResult first(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow();
    }

    static Stream<Arguments> examples() throws IOException {
        try (Stream<Path> files = Files.list(Run.CHECKOUT.resolve("examples"))) {
            return files.filter(file -> file.toString().endsWith(".mg")).sorted().toList().stream()
                    .flatMap(file -> Stream.of(
                            Arguments.of(file, "sm_70", "f64"),
                            Arguments.of(file, "sm_80", "f64"),
                            Arguments.of(file, "sm_90", "f64"),
                            Arguments.of(file, "sm_80", "f32")));
        }
    }

    @Tag("peers")
    @ParameterizedTest
    @MethodSource("examples")
    void examplesAssembleWithNoSpillInAProduct(Path example, String architecture, String precision) {
        assertAssembles(ptx(example, "--arch", architecture, "--precision", precision, "--no-fold"), architecture);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({
        "sm_70,bare,f64",
        "sm_80,bare,f64",
        "sm_90,bare,f64",
        "sm_80,descriptor,f64",
        "sm_70,bare,f32",
        "sm_80,bare,f32",
        "sm_90,bare,f32",
        "sm_80,descriptor,f32"
    })
    void noKindOfProductSpills(String architecture, String abi, String precision) {
        String ptx = ptx(Run.written(PRODUCTS), "--arch", architecture, "--kernel-abi", abi, "--precision", precision);
        assertThat(ptx.lines().filter(line -> line.contains(": product in tiles")))
                .hasSize(7);
        assertAssembles(ptx, architecture);
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource({"sm_70,f64", "sm_80,f64", "sm_90,f64", "sm_80,f32", "sm_90,f32 --tf32"})
    void noProductOfAttentionSpills(String architecture, String precision) {
        String source = """
                import "std/nn"
                def gradients(q, k, v) = grad(sum(causal_attention(q, k, v) ** 2), q, k, v)
                def passed(q: tensor[b x t x 64], k: tensor[b x t x 64], v: tensor[b x t x 64]) = gradients(q, k, v)
                def wide(q: tensor[8x1000x128], k: tensor[8x1000x128], v: tensor[8x1000x128]) = gradients(q, k, v)
                """;
        String ptx = ptx(Run.written(source), (Object[])
                ("--arch " + architecture + " --precision " + precision).split(" ", -1));
        assertThat(ptx.lines().filter(line -> line.contains(": product of scores")))
                .hasSize(8);
        assertAssembles(ptx, architecture);
    }

    @ParameterizedTest
    @CsvSource({"f64", "f32"})
    void aSmallProgramAssembles(String precision) {
        assertAssembles(
                ptx(Run.CHECKOUT.resolve("examples/first_product.mg"), "--precision", precision, "--no-fold"), "sm_80");
    }

    @Test
    void aSmallAddIsNoLongerThanInCuda() {
        String ptx = ptx(Run.written("def add(a: tensor[2x2], b: tensor[2x2]) = a + b"));
        assertThat(ptx.lines().filter(line -> line.strip().startsWith(".param")))
                .hasSize(3);
        assertThat(ptx.lines().filter(line -> line.matches("\\s+[@a-z].*;"))).hasSizeBetween(4, 19);
        assertThat(ptx)
                .contains(".mg:1:43: a + b", "p1       ptr  reads tensor[2 x 2], argument 2 of add", "ld.global.nc");
    }

    @ParameterizedTest
    @CsvSource({
        "40000x50000,,i32",
        "40000x50001,,i64",
        "?x?,,i64",
        "?x?,--index-bits=32,i32",
        "n,--index-bits=64,i64",
        "99x99,--kernel-abi=descriptor,i64"
    })
    void indicesAreNarrowWhereThatProvablySuffices(String shape, @Nullable String flag, String type) {
        String ptx = ptx(
                Run.written("def f(a: tensor[" + shape + "]) = -a"),
                Stream.ofNullable(flag).toArray());
        assertThat(ptx).contains("indices  " + type).containsPattern("setp\\.\\w+\\.[bsu]" + type.substring(1));
    }

    @Test
    void kernelsAreNamedAfterTheirDefsWhateverThoseAreCalled() {
        String ptx =
                ptx(Run.written("def main(a: tensor[n]) = -a\ndef θ(α: tensor[ν]) = sin(α) % α\nprint exp(arange(9))"));
        assertThat(ptx).contains(".entry main_kernel_0", ".entry u03b8_kernel_0", ".entry main_kernel_1");
        assertAssembles(ptx, "sm_80");
        assertThat(assemble(ptx.replace("neg.f64", "nonsense.f64"), "sm_80")).startsWith("refused");
    }
}
