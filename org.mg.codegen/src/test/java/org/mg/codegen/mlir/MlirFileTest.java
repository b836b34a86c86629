package org.mg.codegen.mlir;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.DeepStack;

/** The verifier's rules. Each text has « and » around the span at fault. */
class MlirFileTest {
    private static final String FUNCTION = """
            !m = tensor<2x3xf64>
            !t = tensor<3x2xf64>
            !r = tensor<2xf64>
            #each = affine_map<(i, j) -> (i, j)>
            #row = affine_map<(i, j) -> (i)>
            #sum = {indexing_maps = [#each, #row], iterator_types = ["parallel", "reduction"]}
            func.func @f(%m: !m, %t: !t, %r: !r, %x: f64, %n: index, %go: i1, %s0: tensor<f64>) {
            BODY
            return
            }""";

    private static List<Diagnostic> diagnostics(String text) {
        return DeepStack.call(() -> MlirFile.read(SourceFile.of(Path.of("test.mlir"), text), false))
                .diagnostics();
    }

    private static void assertDraws(boolean isError, String marked, String message) {
        assertThat(diagnostics(marked.replaceAll("[«»]", ""))).singleElement().satisfies(diagnostic -> {
            assertThat(diagnostic.message()).contains(message);
            assertThat(diagnostic.isError()).isEqualTo(isError);
            assertThat(List.of(diagnostic.span().start(), diagnostic.span().end()))
                    .as(diagnostic.span().text())
                    .containsExactly(marked.indexOf('«'), marked.indexOf('»') - 1);
        });
    }

    private static void assertRefused(String body, String message) {
        assertDraws(true, FUNCTION.replace("BODY", body), message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «mg.add» %m, %t : !m, !t -> !m                 | shapes 2x3 and 3x2 that do not fit: operand shapes differ (2 and 3)
            «mg.ge» %m, %r : !m, !r -> !m                  | their ranks differ
            «mg.matmul» %m, %m : !m, !m -> !m              | inner dimensions differ (3 and 2)
            «mg.matmul» %m, %r : !m, !r -> !r              | needs an operand of rank 2, not tensor<2xf64>
            «mg.neg» %m : !t -> !t                         | takes %m as tensor<3x2xf64>, but it is tensor<2x3xf64>
            «mg.neg» %m, %m : !m, !m -> !m                 | needs 1 operand, but has 2
            «mg.reshape» %m : !m -> !r                     | element counts differ (6 and 2)
            «mg.reduce» %m {axis = 2, kind = "sum"} : !m -> !m               | has the axis 2, which is out of range for rank 2
            «mg.permute» %m {permutation = array<i64: 1, 1>} : !m -> !t      | names an axis twice
            «linalg.matmul» ins(%m, %t : !m, !t) outs(%m : !m) -> !m         | paired dimensions differ (2 and 3)
            «linalg.copy» ins(%m : !m) outs(%r : !r) -> !r                   | to the 2 axes of its operand
            «tensor.extract_slice» %m[0, 2] [2, 2] [1, 1] : !m to tensor<2x2xf64> | has indices from 2 to 3, which do not fit axis 1
            «call» @f(%m) : (!m) -> ()                     | does not fit @f
            """)
    void operandsMustFit(String body, String message) {
        assertRefused(body, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «%0 = mg.add» %m, %m : !m, !m -> !t            | has the result type tensor<3x2xf64>, which does not fit the tensor<2x3xf64>
            «mg.matmul» %m, %t : !m, !t -> !m              | does not fit the tensor<2x2xf64>
            «mg.transpose» %m : !m to !m                   | does not fit the tensor<3x2xf64>
            «mg.broadcast» %m : !m -> tensor<4x3xf64>      | has the result type tensor<4x3xf64>
            «mg.reduce» %m {axis = 1, kind = "sum"} : !m -> !r | does not fit the tensor<2x1xf64>
            «tensor.cast» %m : !m to tensor<?x2xf64>       | has the result type tensor<?x2xf64>
            «linalg.copy» ins(%m : !m) outs(%m : !m) -> !t | must end with the types of its outs: -> tensor<2x3xf64>
            «%a, %b = mg.neg» %m : !m -> !m                | has 1 result(s), but 2 are named
            """)
    void resultsMustFit(String body, String message) {
        assertRefused(body, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «func.func» @f(%a: tensor<*xf64>) { return }
            func.func @f(%a: tensor<2xf64>) { «%b = mg.neg» %a : tensor<2xf64> -> tensor<*xf64> return }
            func.func @f(%a: tensor<2xf64>) { «%b = tensor.cast» %a : tensor<2xf64> to tensor<*xf64> return }
            func.func private @printMemrefF64(tensor<*xf64>) func.func @f(%a: tensor<2xf64>) { \
                %b = tensor.cast %a : tensor<2xf64> to tensor<*xf64> «mg.print» %b : tensor<*xf64> return }
            """)
    void aTensorNeedsARank(String file) {
        assertDraws(true, file, "has an unranked tensor");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            mg.constant «dense<[1.0, 2.0, 3.0]> : !r»      | the constant's data has shape 3, which does not fit its type tensor<2xf64>
            arith.constant «dense<[[1.0], [2.0]]> : !r»    | has shape 2x1
            mg.constant «dense<> : !r»                     | has 0 elements
            mg.constant «dense<1.0> : tensor<?xf64>»       | needs a ranked tensor type with static sizes
            mg.constant dense<«[[1.0], [2.0, 3.0]]»> : !m  | rows have different shapes
            mg.constant dense<[1.0, «2»]> : !r             | an f64 needs a point
            arith.constant «1.5 : index»                   | cannot have the type index
            «"mg.constant"»() {value = dense<1.0> : !m} : () -> !r | has data of type tensor<2x3xf64>, which does not fit its type tensor<2xf64>
            «"arith.constant"»() <{value = 1.0}> : () -> index     | has data that does not fit its type index
            """)
    void aConstantsDataMustHaveItsType(String body, String message) {
        assertRefused(body, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «mg.scalar» %m {op = "pow", value = 2.0} : !m -> !m | has the unknown op 'pow'; it takes add, sub, mul or div
            «mg.scalar» %m {op = "add"} : !m -> !m              | needs the attribute 'value'
            «mg.reduce» %m {axis = 0, kind = "mean"} : !m -> !m | has the unknown kind 'mean'
            «mg.invert» %m : !m -> !m                           | the operation 'mg.invert' is unknown or not supported
            mg.print «%y» : f64                                 | unknown value '%y'
            «%m» = mg.neg %m : !m -> !m                         | '%m' is already defined
            «call» @g() : () -> ()                              | unknown function '@g'
            tensor.empty() : tensor<2x«f16»>                    | expected a size, f64 or f32
            """)
    void namesMustBeKnown(String body, String message) {
        assertRefused(body, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ^bb0(%a: f64): linalg.yield %a : f64                   | has a payload with 1 argument(s), but needs 2
            ^bb0(%a: f64, %s: f64, %c: f64): linalg.yield %a : f64 | has a payload with 3 argument(s), but needs 2
            ^bb0(%a: f64, %s: index): linalg.yield %a : f64        | needs f64, not index
            ^bb0(%a: f64, %s: f64): %b = arith.addf %a, %s : f64   | is missing the linalg.yield
            ^bb0(%a: f64, %s: f64):                                | is missing the linalg.yield
            """)
    void aPayloadTakesEachOperandAndYields(String payload, String message) {
        assertRefused("«linalg.generic» #sum ins(%m : !m) outs(%r : !r) { " + payload + " } -> !r", message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «func.func» @f() { }                                                     | is missing the func.return
            func.func @f(%a: f64) -> index { «return» %a : f64 }                     | gives [f64], which does not fit the [index]
            func.func @f(%a: f64) { «return» return }                                | cannot stand here
            func.func @f(%n: index, %a: f64) { \
                «scf.for» %i = %n to %n step %n { } return }                         | needs a step that is a positive constant
            func.func @f(%a: f64) { %n = arith.constant 1 : index \
                «scf.for» %i = %n to %n step %n iter_args(%b = %a) -> f64 { } return } | is missing the scf.yield
            func.func @f() { «call» @f() : () -> () return }                         | makes @f recursive
            «func.func» private @f()                                                 | has no body
            """)
    void functionsAndLoopsMustBeWhole(String file, String message) {
        assertDraws(true, file, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «scf.if» %x { }                                              | needs i1, not f64
            «scf.if» %go -> f64 { scf.yield %x : f64 }                   | has results, so it needs an else
            «scf.if» %go -> f64 { scf.yield %x : f64 } else { }          | is missing the scf.yield
            scf.if %go -> !m { scf.yield %m : !m } else { «scf.yield» %t : !t } | gives [tensor<3x2xf64>], which does not fit the [tensor<2x3xf64>]
            «scf.if» %go { ^bb0(%a: f64): }                              | needs a region whose arguments are named, and have the types []
            scf.if %go { %a = mg.neg %m : !m -> !m } mg.print «%a» : !m  | unknown value '%a'
            «"scf.if"»(%go) : (i1) -> ()                                 | needs a region
            «"scf.if"»(%go) ({ }, { }, { }) : (i1) -> ()                 | cannot have 3 regions
            «"scf.for"»(%n, %n, %n) ({ }, { }) : (index, index, index) -> () | cannot have 2 regions
            «scf.while» (%a = %x) : (index) -> () { } do { }             | takes %x as index, but it is f64
            «scf.while» : () -> () { scf.yield } do { scf.yield }        | is missing the scf.condition
            «scf.while» : () -> () { scf.condition(%go) } do { }         | is missing the scf.yield
            scf.while : () -> () { scf.condition(%go) } «return»         | expected 'do'
            scf.while : () -> () { «scf.condition»(%x) } do { scf.yield } | gives [f64], which does not fit the [i1]
            «scf.while» : () -> f64 { scf.condition(%go) %x : f64 } do { scf.yield } | have the types [f64]
            «"scf.while"»() ({ scf.condition(%go) }) : () -> ()          | needs a second region
            «scf.condition»(%go)                                         | cannot stand here
            «arith.andi» %n, %n : index                                  | needs i1, not index
            «tensor.extract_slice» %r[0] [1] [%n] : !r to tensor<1xf64>  | needs each stride to be a constant other than 0
            «tensor.extract_slice» %r[0] [2] [-1] : !r to !r             | has indices from -1 to 0
            """)
    void branchesAndWhileLoopsMustBeWhole(String body, String message) {
        assertRefused(body, message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «mg.print» %m {items = [["a", "", "b"]]} : !m                | needs a tensor of rank 0 for each hole, not tensor<2x3xf64>
            «mg.print» %s0 {items = [["a", "%s", "b"]]} : tensor<f64>    | has the unknown format '%s'
            «mg.print» %s0 {items = [["a", "@", "b"]]} : tensor<f64>     | has the unknown format '@'
            «mg.print» %s0 {items = [["a", "d"]]} : tensor<f64>          | needs each text to be a string, or a list such as
            «mg.print» %m {items = [{a, b = {c}}]} : !m                  | needs 2 operands, but has 1
            «mg.print» %m {items = [{a = "b"}]} : !m                     | needs a record to have fields
            «mg.print» {items = [{}]}                                    | needs a record to have fields
            «mg.save» %m {path = ["a", "", ".npy"]} : !m                 | needs 2 operands, but has 1
            «mg.assert» %m {message = "a", detail = ["", "r", ""]} : !m  | needs 2 operands, but has 1
            «mg.assert» %m, %t {message = ["", "r", ""], detail = ""} : !m, !t | shapes 3x2 and 2x3 that do not fit
            «mg.param» {name = "a", kind = "text", default = "b"} : tensor<f64>   | has the unknown kind 'text'
            «mg.param» {name = "a", kind = "count", default = "-1"} : tensor<f64> | needs a default that is a whole number from 0
            «mg.param» {name = "a=b", kind = "real", default = "1"} : tensor<f64> | needs a name of letters, digits and _
            mg.param {name = "a", kind = "real", default = "1"} : tensor<f64> \
                «mg.param» {name = "a", kind = "real", default = "2"} : tensor<f64> | declares 'a' again
            """)
    void textsAndParamsMustFit(String body, String message) {
        assertRefused(body, message);
    }

    @Test
    void aWarningInTheFirstRegionOfAWhileIsGivenOnce() {
        assertDraws(false, FUNCTION.replace("BODY", """
                scf.while : () -> () {
                  %e = tensor.empty() : !r
                  «linalg.reduce» { arith.addf } ins(%m : !m) outs(%e : !r) dimensions = [1]
                  scf.condition(%go)
                } do { scf.yield }"""), "accumulates into a tensor.empty");
    }

    @Test
    void aParallelLoopMustIndexTheDestination() {
        String sum = """
                «linalg.generic» {indexing_maps = [#each, #row], iterator_types = ["parallel", "parallel"]}
                    ins(%m : !m) outs(%r : !r) {
                ^bb0(%a: f64, %s: f64): %b = arith.addf %a, %s : f64 linalg.yield %b : f64 } -> !r""";
        assertRefused(sum, "declares the loop d1 parallel, but it does not index the destination");
        assertThat(diagnostics(FUNCTION.replace("BODY", sum.replace("\"parallel\"]", "\"reduction\"]"))
                        .replaceAll("[«»]", "")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            «linalg.generic» #sum ins(%m : !m) outs(%r : !r) { ^bb0(%a: f64, %s: f64): \
                %unused = arith.addf %a, %s : f64 linalg.yield %a : f64 } -> !r     | ignores its accumulator
            «linalg.reduce» ins(%m : !m) outs(%r : !r) dimensions = [1] (%a: f64, %s: f64) { \
                linalg.yield %x : f64 }                                             | ignores its accumulator
            %e = tensor.empty() : !r \
                «linalg.reduce» { arith.addf } ins(%m : !m) outs(%e : !r) dimensions = [1] | accumulates into a tensor.empty
            """)
    void aDoubtfulReductionDrawsAWarning(String body, String message) {
        assertDraws(false, FUNCTION.replace("BODY", body), message);
    }

    @Test
    void aStringHasNoZeroByteAtWhichCWouldEndIt() {
        assertRefused("mg.save %m {path = \"a«\\00».npy\"} : !m", "a string cannot hold a zero byte");
    }

    @Test
    void eachFunctionGetsItsFirstErrorAndACallerNoSecond() {
        assertThat(diagnostics("""
                func.func @caller() { call @broken() : () -> () return }
                func.func @broken() { }
                func.func @other() -> f64 { return }"""))
                .extracting(diagnostic -> diagnostic.span().line())
                .containsExactly(2, 3);
    }

    @Test
    void whatIsPastALimitIsRefused() {
        StringBuilder doubling = new StringBuilder("#a0 = 1");
        for (int i = 0; i < 40; i++) {
            doubling.append(" #a%d = [#a%d, #a%d]".formatted(i + 1, i, i));
        }
        for (String text : List.of(
                "#a = " + "[".repeat(100_000),
                "#a = affine_map<(i) -> (" + "-".repeat(100_000),
                "func.func @f() {".repeat(100_000),
                "!t = tensor<" + "1x".repeat(9) + "f64>",
                "!t = tensor<2000000x2000000xf64>",
                doubling.toString())) {
            assertThat(diagnostics(text))
                    .singleElement()
                    .extracting(Diagnostic::message)
                    .asString()
                    .contains("past the limit");
        }
    }
}
