package org.mg.tests.mlir;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.runtime.api.Def;
import org.mg.runtime.api.Library;
import org.mg.runtime.api.Program;
import org.mg.runtime.api.Tensor;
import org.mg.tests.support.Run;

/** {@code mgc mlir} and {@code mgc opt}, and the other commands on {@code .mlir} files. */
class MlirTest {
    private static final List<String> PRINTERS = List.of("mlir", "ir --stage structured --no-fold");

    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("test.mlir"), text);
    }

    private static Run mgc(String words, Path file) {
        return Run.mgc(Stream.concat(Stream.of(words.split(" ")), Stream.of(file, "--debug"))
                .toArray());
    }

    private static List<String> found(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    static Stream<Arguments> printedCases() {
        return MlirSamples.cases().stream()
                .flatMap(program -> PRINTERS.stream().map(printer -> Arguments.of(program, printer)));
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("printedCases")
    void whatIsPrintedReadsBackAndDoesTheSame(Path program, String printer) throws IOException {
        Files.copy(MlirSamples.CASES.resolve("language/weights.npy"), folder.resolve("weights.npy"));
        String text = mgc(printer + " -g", program).succeeded().out();
        assertThat(mgc("opt -g", file(text))).isEqualTo(new Run(0, text, ""));
        assertThat(mgc("opt", file(text)).out())
                .isEqualTo(mgc(printer, program).out())
                .doesNotContain("loc(");

        Run expected = Run.file(program, "--device reference");
        Run run = Run.file(file(text), "-O1");
        assertThat(run.status()).as(run.err()).isEqualTo(expected.status());
        run.assertPrints(expected.prints());
        assertThat(run.failure()).isEqualTo(expected.failure());
    }

    @Test
    void aCoreProgramHasTheOriginalSpelling() {
        Path program = Run.written("""
                def main(a: tensor[?x2], b: tensor[?x?]) = 10 - transpose(a) @ b
                let m = [[1, 3e-5], [1e20, 12345678]]
                print row_max(main(m / [[1], [2]], permute(m, 1, 0)))
                print permute(reshape(m, 1, 2, 2), 1, 2, 0)
                """);
        assertThat(mgc("mlir", program).out()).isEqualTo("""
                func.func @main_1(%arg0: tensor<?x2xf64>, %arg1: tensor<?x?xf64>) -> tensor<2x?xf64> {
                  %0 = mg.transpose %arg0 : tensor<?x2xf64> to tensor<2x?xf64>
                  %1 = mg.matmul %0, %arg1 : tensor<2x?xf64>, tensor<?x?xf64> -> tensor<2x?xf64>
                  %2 = mg.scalar %1 {op = "sub", value = 10.0 : f64, reversed = true} : tensor<2x?xf64> -> tensor<2x?xf64>
                  func.return %2 : tensor<2x?xf64>
                }

                func.func @main() -> i32 {
                  %0 = mg.constant dense<[[1.0, 3.0e-05], [1.0e+20, 12345678.0]]> : tensor<2x2xf64>
                  %1 = mg.constant dense<[[1.0], [2.0]]> : tensor<2x1xf64>
                  %2 = mg.broadcast %1 : tensor<2x1xf64> -> tensor<2x2xf64>
                  %3 = mg.div %0, %2 : tensor<2x2xf64>, tensor<2x2xf64> -> tensor<2x2xf64>
                  %4 = mg.transpose %0 : tensor<2x2xf64> to tensor<2x2xf64>
                  %5 = tensor.cast %3 : tensor<2x2xf64> to tensor<?x2xf64>
                  %6 = tensor.cast %4 : tensor<2x2xf64> to tensor<?x?xf64>
                  %7 = func.call @main_1(%5, %6) : (tensor<?x2xf64>, tensor<?x?xf64>) -> tensor<2x?xf64>
                  %8 = mg.reduce %7 {axis = 1 : i64, kind = "max"} : tensor<2x?xf64> -> tensor<2x1xf64>
                  mg.print %8 : tensor<2x1xf64>
                  %9 = mg.reshape %0 : tensor<2x2xf64> -> tensor<1x2x2xf64>
                  %10 = mg.permute %9 {permutation = array<i64: 1, 2, 0>} : tensor<1x2x2xf64> -> tensor<2x2x1xf64>
                  mg.print %10 : tensor<2x2x1xf64>
                  %11 = arith.constant 0 : i32
                  func.return %11 : i32
                }
                """);
    }

    @Test
    void aStridedConvolutionReachesTheProductKernel() throws IOException {
        Path convolution = file("""
            func.func @main() {
              %rows = mg.iota {axis = 0 : i64} : tensor<81x32xf64>
              %w = mg.iota {axis = 2 : i64} : tensor<3x32x24xf64>
              %zeros = arith.constant dense<0.0> : tensor<40x24xf64>
              %y = linalg.generic {
                  indexing_maps = [affine_map<(i, f, k, c) -> (2 * i + k, c)>,
                                   affine_map<(i, f, k, c) -> (k, c, f)>,
                                   affine_map<(i, f, k, c) -> (i, f)>],
                  iterator_types = ["parallel", "parallel", "reduction", "reduction"]}
                  ins(%rows, %w : tensor<81x32xf64>, tensor<3x32x24xf64>) outs(%zeros : tensor<40x24xf64>) {
              ^bb0(%a: f64, %b: f64, %sum: f64):
                %term = arith.mulf %a, %b : f64
                %next = arith.addf %sum, %term : f64
                linalg.yield %next : f64
              } -> tensor<40x24xf64>
              mg.print %y : tensor<40x24xf64>
              return
            }
            """);
        Path byHand = Run.written("print (6 * reshape(arange(40), 40, 1) + 3) * 32 * reshape(arange(24), 1, 24)");

        assertThat(mgc("ir --stage loops", convolution).out()).contains("mgrt_contract");
        assertThat(mgc("run", convolution).succeeded().out())
                .isEqualTo(mgc("run", byHand).out());
    }

    @Test
    void aPassKeepsTheExitStatusOfMain() throws IOException {
        String text = mgc("mlir", Run.written("print [1, 2]")).out();
        assertThat(mgc("opt --passes dce", file(text)).out()).isEqualTo(text).contains("@main() -> i32");
    }

    @Test
    void theManualsExamplesAreTrue() throws IOException {
        List<String> blocks = MlirSamples.inManual("mlir");
        assertThat(mgc("mlir", Run.written(MlirSamples.inManual("mg").getFirst()))
                        .out())
                .isEqualTo(blocks.getFirst());
        assertThat(mgc("run -O0", file(blocks.getLast())).out())
                .isEqualTo(MlirSamples.inManual("text").getFirst());
    }

    @ParameterizedTest
    @MethodSource("org.mg.tests.mlir.MlirSamples#written")
    void aFileFromWindowsReadsTheSame(Path sample) throws IOException {
        Path windows = file("\uFEFF" + Files.readString(sample).replace("\n", "\r\n"));
        assertThat(mgc("opt", windows).succeeded().out())
                .isEqualTo(mgc("opt", sample).out());
    }

    @Test
    void onlyOptAndCheckShowWarnings() {
        Path sample = MlirSamples.FOLDER.resolve("generic.mlir");
        for (String command : List.of("opt", "check")) {
            assertThat(mgc(command, sample).succeeded().err())
                    .startsWith(sample + ":63: warning: the reduction's payload ignores its accumulator");
        }
        assertThat(mgc("ir", sample).succeeded().err()).isEmpty();
    }

    static Stream<Arguments> samples() {
        return MlirSamples.written().stream()
                .flatMap(sample -> Stream.of("-O1", "-O1 --strict-fp --no-fuse", "--device sim --no-fold")
                        .map(flags -> Arguments.of(sample, flags)));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aWrittenFilePrintsWhatItsCommentsSay(Path sample, String flags) throws IOException {
        assertPrintsAsCommented(sample, Run.file(sample, flags));
    }

    private static void assertPrintsAsCommented(Path sample, Run run) throws IOException {
        assertThat(run.succeeded().tensors())
                .containsExactlyElementsOf(found("// prints (.*)", Files.readString(sample)).stream()
                        .map(line -> Stream.of(line.split(" "))
                                .mapToDouble(Double::parseDouble)
                                .toArray())
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("org.mg.tests.mlir.MlirSamples#written")
    void passesKeepTheResultsInAnyOrder(Path sample) throws IOException {
        Path once = file(mgc("opt --no-fold --passes fuse-rows,dce,simplify,fuse,structure", sample)
                .succeeded()
                .out());
        assertThat(mgc("opt", once).out()).isEqualTo(Files.readString(once));
        assertPrintsAsCommented(sample, Run.file(once, "-O1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dce                          | mg.sub mg.sub mg.exp mg.reduce mg.div
            simplify                     | mg.sub mg.exp mg.reduce mg.div
            simplify,structure           | linalg.generic linalg.generic linalg.generic linalg.generic
            simplify,fuse                | linalg.generic linalg.generic linalg.generic
            fuse                         | linalg.generic linalg.generic
            fuse,fuse-rows               | mg.kernel linalg.generic linalg.generic
            """)
    void eachPassDoesItsPart(String passes, String operations) throws IOException {
        Path input = file(mgc("mlir", Run.written("""
                def f(a: tensor[?x?]) {
                  let _unused = sqrt(a)
                  return (1 - a) / row_sum(exp(1 - a))
                }""")).out());
        String output = mgc("opt --passes " + passes, input).succeeded().out().replace("mg.scalar", "mg.sub");
        assertThat(String.join(" ", found("= (mg\\.\\w+|linalg\\.generic)", output)))
                .isEqualTo(operations);
    }

    @Test
    void locationsSurvivePassesOnRequest() {
        Path sample = MlirSamples.FOLDER.resolve("dialect.mlir");
        for (String command : List.of("opt", "opt --passes structure")) {
            assertThat(mgc(command, sample).out()).doesNotContain("loc(");
            assertThat(mgc(command + " -g", sample).out())
                    .contains(
                            "tensor<2x3xf64> loc(\"sample.mg\":1:9)\n",
                            "#second = loc(\"sample.mg\":2:9)\n",
                            "tensor<1x3xf64> loc(#second)\n",
                            "loc(callsite(\"inner\"(\"a.mg\":2:3) at fused[\"b.mg\":4:5]))\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"llvm, 64", "ptx, 64", "llvm --strict-fp, 64", "llvm, ?", "ptx, ?"})
    void everySpellingOfAProductCompilesToTheSameCode(String command, String size) throws IOException {
        String start = "%zero = arith.constant 0.0 : f64 %c0 = arith.constant 0 : index %c1 = arith.constant 1 : index "
                + "%m = tensor.dim %a, %c0 : !t %n = tensor.dim %b, %c1 : !t %e = tensor.empty("
                + (size.equals("?") ? "%m, %n" : "")
                + ") : !t %c = linalg.fill ins(%zero : f64) outs(%e : !t) -> !t";
        String generic = """
                linalg.generic {indexing_maps = [affine_map<(i, k, j) -> (i, k)>, affine_map<(i, k, j) -> (k, j)>, \
                affine_map<(i, k, j) -> (i, j)>], iterator_types = ["parallel", "reduction", "parallel"]} \
                ins(%a, %b : !t, !t) outs(%c : !t) { ^bb0(%x: f64, %y: f64, %s: f64): %p = arith.mulf %y, %x : f64 \
                %q = arith.addf %p, %s : f64 linalg.yield %q : f64 } -> !t""";
        String expected = "";
        for (String product : List.of(
                "mg.matmul %a, %b : !t, !t -> !t", "linalg.matmul ins(%a, %b : !t, !t) outs(%c : !t) -> !t", generic)) {
            String code = mgc(
                            command,
                            file("!t = tensor<" + size + "x" + size + "xf64>\nfunc.func @f(%a: !t, %b: !t) -> !t { "
                                    + start + "\n%r = " + product + "\nreturn %r : !t }"))
                    .succeeded()
                    .out();
            // A failed check names the operation, and so does a kernel's header.
            String unnamed = code.replaceAll("(?m)^(.*differ at runtime|// +source).*$", "");
            expected = expected.isEmpty() ? unnamed : expected;
            assertThat(unnamed).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mg.add %any, %one : tensor<?x?xf64>, tensor<?x?xf64> -> tensor<?x?xf64>    | mg.add: operand shapes differ at runtime in dimension 0
            tensor.cast %any : tensor<?x?xf64> to tensor<3x2xf64>                      | tensor.cast: the shape does not fit the type at runtime
            mg.reshape %any : tensor<?x?xf64> -> tensor<5xf64>                         | mg.reshape: element counts differ at runtime
            tensor.empty(%minus) : tensor<?xf64>                                       | tensor.empty: a dimension is not between 0 and 2^40
            tensor.extract_slice %any[1, 1] [2, 1] [1, 1] : tensor<?x?xf64> to tensor<2xf64> | tensor.extract_slice: an index is out of range at runtime
            mg.gather %a, %a {axis = 0} : tensor<2x2xf64>, tensor<2x2xf64> -> tensor<2x2xf64> | mg.gather: an index is out of range or not a whole number
            linalg.copy ins(%one : tensor<?x?xf64>) outs(%a : tensor<2x2xf64>) -> tensor<2x2xf64> | linalg.copy: paired dimensions differ at runtime
            """)
    void whatTheTypesLeaveOpenIsCheckedAtRunTime(String operation, String message) throws IOException {
        Path program = file("""
                func.func @main() {
                  %a = mg.constant dense<2.0> : tensor<2x2xf64>  %any = tensor.cast %a : tensor<2x2xf64> to tensor<?x?xf64>
                  %b = mg.constant dense<2.0> : tensor<1x1xf64>  %one = tensor.cast %b : tensor<1x1xf64> to tensor<?x?xf64>
                  %minus = arith.constant -1 : index
                """ + operation + "\nreturn }");
        Run run = Run.mgc("run", program, "-O0");
        assertThat(run.status()).as(run.err()).isEqualTo(134);
        assertThat(run.err()).startsWith(message + "\n  at " + program + ":5:1: ");
    }

    @ParameterizedTest
    @CsvSource({"opt", "check", "run", "llvm", "ptx", "ir", "mlir", "lib", "build"})
    void eachCommandRefusesWithAPosition(String command) throws IOException {
        Path broken = file("\uFEFFfunc.func @main() {\r\n  mg.print %a : tensor<f64>\r\n}");
        Run run = mgc(command, broken);
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith(broken + ":2: error: unknown value '%a'\n");
    }

    @Test
    void publicFunctionsMakeALibrary() throws IOException {
        Path functions = file("""
                func.func private @hidden(%a: f64) -> f64 {
                  %0 = mg.constant dense<1.0> : tensor<f64>
                  mg.save %0 {path = "one.npy"} : tensor<f64>
                  return %a : f64
                }
                func.func @saving(%a: f64) -> f64 { call @hidden(%a) : (f64) -> f64  return %a : f64 }
                func.func @fruitless() { return }
                func.func @sized(%n: index, %a: f64) -> f64 { return %a : f64 }
                func.func @twice(%rows: tensor<?x2xf64>) -> tensor<?x2xf64> {
                  %0 = arith.addf %rows, %rows : tensor<?x2xf64>
                  return %0 : tensor<?x2xf64>
                }""");
        Run.mgc("lib", functions, "-o", folder).succeeded();
        assertThat(folder.resolve("test.h"))
                .content()
                .contains("twice(rows: tensor[?x2])", "mg_test_twice(")
                .doesNotContain("hidden", "saving", "fruitless", "sized");
        assertThat(found(
                        "func.func @(\\w+)",
                        mgc("opt --passes simplify", functions).out()))
                .containsExactly("saving", "fruitless", "sized", "twice");
        try (Library library = Program.read(functions).compile()) {
            assertThat(library.def("twice")
                            .call(Tensor.of(new double[] {1, 2}, 1, 2))
                            .getFirst()
                            .toArray())
                    .containsExactly(2, 4);
        }
        assertThat(mgc("run", functions).err())
                .startsWith(functions + ":1: error: there is no func.func @main() to run");
    }

    @Test
    void aFunctionLongEnoughToBeSearchedForRepeatsRuns() throws IOException {
        String steps = IntStream.range(0, 2100)
                .mapToObj(i -> "%%%d = linalg.add ins(%%%d, %%0 : !t, !t) outs(%%0 : !t) -> !t\n".formatted(i + 1, i))
                .collect(joining());
        Path program = file("!t = tensor<2xf64> func.func @main() { %0 = mg.constant dense<[1.0, 2.0]> : !t\n" + steps
                + "mg.print %2100 : !t return }");
        assertThat(Run.file(program, "-O0").succeeded().tensors()).containsExactly(new double[] {2101, 4202});
    }

    @Test
    void anySymbolBecomesAName() throws IOException {
        Path functions = file(Stream.of("1é", "", "a.b", "a b", "a_b", "*/\\0A")
                .map(symbol -> "func.func @\"" + symbol + "\"(%0: f64) -> f64 { return %0 : f64 }\n")
                .collect(joining()));
        try (Library library = Program.read(functions).compile()) {
            assertThat(library.defs()).extracting(Def::name).containsExactly("f1é", "f", "a_b_", "a_b__", "a_b", "___");
        }
    }

    @Test
    void whatCannotBeDoneIsRefusedPlainly() {
        Path sample = MlirSamples.FOLDER.resolve("dialect.mlir");
        Path program = Run.written("let a = [1, 2]\nprint uniform(a[0], 2)");
        assertThat(mgc("run --device reference", sample))
                .isEqualTo(new Run(2, "", "mgc: --device reference runs only .mg files\n"));
        assertThat(mgc("opt", program).status()).isEqualTo(2);
        assertThat(mgc("fmt", sample).status()).isEqualTo(2);
        assertThat(mgc("opt --passes fuse,vectorise", sample))
                .matches(run -> run.status() == 2 && run.err().contains("fuse-rows"));
        assertThat(mgc("mlir --dialect linalg", program))
                .matches(run ->
                        run.status() == 1 && run.err().startsWith(program + ":2: error: this needs 'mg.random'"));
    }
}
