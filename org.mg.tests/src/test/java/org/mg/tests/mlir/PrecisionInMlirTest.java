package org.mg.tests.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.tests.support.Run;

/** Files in f32, and the operations that keep a seed or a number exact in them. */
class PrecisionInMlirTest {
    @TempDir
    Path folder;

    private Path main(String body) throws IOException {
        return Files.writeString(folder.resolve("p.mlir"), "func.func @main() {\n" + body + "\nreturn\n}\n");
    }

    @ParameterizedTest
    @CsvSource({"f32, mlir", "f32, mg", "f32, structured", "f64, mlir", "f64, structured"})
    void seedsAndNumbersKeepTheirDigits(String precision, String stage) throws IOException {
        Path source = Run.written("""
                param n = 33554433
                print 1 / 3, n, n + 2, [1 / 3, inf, nan, 1e-45], uniform(16777217, 2, 3), map(s => normal(s, 2), [3, 4])
                for i in range(n, n + 2) {
                  print f"{i}", normal(i, i - n + 1, 2)
                }
                """);
        Run printed = stage.equals("mlir")
                ? Run.mgc("mlir", source, "--precision", precision)
                : Run.mgc("ir", source, "--stage", stage, "--precision", precision);
        Path file =
                Files.writeString(folder.resolve("p.mlir"), printed.succeeded().out());

        assertThat(Run.file(file, "-O0"))
                .isEqualTo(Run.file(source, "-O0 --precision " + precision).succeeded());
        assertThat(Run.mgc("opt", file).out()).isEqualTo(printed.out());
    }

    @Test
    void constantsHaveTheSpellingOfF32() throws IOException {
        Path file = main("""
                %0 = arith.constant dense<[0.100000001, 0x7F800000, 0x3F800001]> : tensor<3xf32>
                %1 = arith.constant dense<"0x0000803F000000C0"> : tensor<2xf32>
                %2 = arith.constant 0xFF800000 : f32
                mg.print %0, %1 : tensor<3xf32>, tensor<2xf32>""");

        assertThat(Run.mgc("opt", file).out())
                .contains("dense<[0.1, 0x7F800000, 1.0000001]>", "dense<[1.0, -2.0]>", "0xFF800000 : f32");
        assertThat(Run.file(file, "--precision f32").tensors())
                .containsExactly(new double[] {0.1, Double.POSITIVE_INFINITY, 1.0000001}, new double[] {1, -2});
        assertThat(Run.file(file, "--precision f64").err()).contains("--precision cannot change the types", "are f32");
    }

    @Test
    void smallIntegersInAPayloadStayExact() throws IOException {
        Path file = main("""
                %0 = tensor.empty() : tensor<3xf32>
                %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
                    outs(%0 : tensor<3xf32>) {
                ^bb0(%out: f32):
                  %i = linalg.index 0 : index
                  %j = arith.index_cast %i : index to i32
                  %x = arith.sitofp %j : i32 to f32
                  linalg.yield %x : f32
                } -> tensor<3xf32>
                mg.print %1 : tensor<3xf32>""");

        assertThat(Run.file(file, "").succeeded().tensors()).containsExactly(new double[] {0, 1, 2});
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            %1 = tensor.empty() : tensor<2xf64>                                | this is f64, but line 2 has f32; a file has one precision
            %1 = arith.constant 1.0                                            | this is f64, but line 2 has f32
            %1 = arith.constant 0x3FF0000000000000 : f32                       | an f32 needs a point, as in 1.0, or its 32 bits
            %1 = arith.constant dense<"0x0000803F00"> : tensor<1xf32>          | 8 hexadecimal digits for each element
            %1 = mg.random %0, %0 : tensor<2xf32>, tensor<2xf32> -> tensor<2xf32> | 'mg.random' can stand only in a payload
            %1 = mg.draw %0 {kind = "poisson"} : tensor<2xf32> -> tensor<2xf32> | unknown kind 'poisson'
            %1 = mg.draw %0 {kind = "normal"} : tensor<2xf32> -> tensor<f32>   | starts with the axes of its seeds
            %1 = mg.draw {kind = "normal"} : tensor<f32>                       | 'mg.draw' needs a seed
            %1 = mg.exact %0 : tensor<2xf32> -> tensor<f32>                    | 'mg.exact' needs an index
            """)
    void aMistakeIsNamedWithItsLine(String line, String message) throws IOException {
        Run run = Run.file(main("%0 = arith.constant dense<1.0> : tensor<2xf32>\n" + line), "");

        assertThat(run.err()).contains("p.mlir:3: error: ", message);
    }
}
