package org.mg.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import jcuda.nvptxcompiler.JNvPTXCompiler;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The PTX that we write goes through NVIDIA's own assembler, which needs no GPU. */
class PtxTest {
    /** The assembler's complaints, or nothing. */
    private static String assemble(String ptx, String architecture) {
        byte[] text = (ptx + "\0").getBytes(UTF_8);
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        JNvPTXCompiler.nvPTXCompilerCreate(compiler, text.length - 1L, text);
        try {
            if (JNvPTXCompiler.nvPTXCompilerCompile(compiler, 2, new String[] {"--gpu-name=" + architecture, "-O0"})
                    == 0) {
                return "";
            }
            long[] length = {0};
            JNvPTXCompiler.nvPTXCompilerGetErrorLogSize(compiler, length);
            byte[] log = new byte[(int) length[0] + 1];
            JNvPTXCompiler.nvPTXCompilerGetErrorLog(compiler, log);
            return "refused: " + new String(log, UTF_8);
        } finally {
            JNvPTXCompiler.nvPTXCompilerDestroy(compiler);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "first_product,sm_70",
        "classifier,sm_70",
        "kmeans,sm_80",
        "transformer,sm_80",
        "heat2d,sm_90",
        "cannon,sm_90"
    })
    void examplesAssemble(String example, String architecture) {
        String ptx = Run.mgc(
                        "ptx", "--arch", architecture, "--no-fold", Run.CHECKOUT.resolve("examples/" + example + ".mg"))
                .succeeded()
                .out();
        assertThat(ptx).contains(".target " + architecture, ".entry").doesNotContain(".extern");
        assertThat(assemble(ptx, architecture)).isEmpty();
    }

    @Test
    void kernelsAreNamedAfterTheirDefsWhateverThoseAreCalled() {
        String ptx = Run.mgc(
                        "ptx",
                        Run.written(
                                "def main(a: tensor[n]) = -a\ndef θ(a: tensor[n]) = sin(a) % a\nprint exp(arange(9))"))
                .succeeded()
                .out();
        assertThat(ptx).contains(".entry main_kernel_0", ".entry u03b8_kernel_0", ".entry main_kernel_1");
        assertThat(assemble(ptx, "sm_80")).isEmpty();
        assertThat(assemble(ptx.replace("neg.f64", "nonsense.f64"), "sm_80")).startsWith("refused");
    }
}
