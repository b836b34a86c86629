package org.mg.tests.platforms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.dsl.util.Each;
import org.mg.tests.gpucheck.Case;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Programs that are built for Arm Linux and for Windows give what they give here. */
@Tag("peers")
class EmulatedTest {
    /** Every so many of the cases and examples. {@code -Dmg.platforms.step=1} takes them all. */
    private static final int STEP = Integer.getInteger("mg.platforms.step", 6);

    @TempDir
    Path folder;

    static Stream<Arguments> cases() throws IOException {
        List<Case> cases = Each.concat(
                Case.under(Path.of("src/test/resources/cases")), Case.under(Path.of("src/test/resources/examples")));
        return Stream.of(Emulator.values())
                .flatMap(emulator -> IntStream.range(0, cases.size())
                        .filter(i -> (emulator == Emulator.QEMU ? i : i + 1) % STEP == 0)
                        .mapToObj(i -> Arguments.of(emulator, cases.get(i))));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aCaseGivesItsResult(Emulator emulator, Case each) throws Exception {
        Path program = Files.exists(each.file(".mg"))
                ? each.file(".mg").toAbsolutePath()
                : Run.CHECKOUT.resolve("examples/" + each.name() + ".mg");
        assertThat(emulator.run(program, folder.resolve("case.exe"), "--no-fold")
                        .difference(each.expected()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"QEMU,f64", "QEMU,f32", "WINE,f64", "WINE,f32"})
    void threadsAndTheNumericalLibrary(Emulator emulator, String precision) throws Exception {
        Path program = Run.written("""
                let a = normal(1, 131, 77)
                let square = a @ transpose(a) + 50 * eye(131)
                let large = uniform(2, 300000)
                print square[::26, ::26], grad(sum(tanh(a @ normal(3, 77, 9))), a)[::26, :3], mean(exp(large)), sort(large)[::50000]
                print solve(square, a)[:2, :3], cumsum(a, 0)[-1, :3], softmax(a)[:2, :3], conv([a], normal(4, 3, 77, 2))[0, :2]
                """).toAbsolutePath();
        List<double[]> found = Run.of(emulator.run(program, folder.resolve("p.exe"), "--precision", precision))
                .succeeded()
                .tensors();
        double tolerance = precision.equals("f64") ? 1e-10 : 1e-3;
        assertThat(found)
                .zipSatisfy(
                        Run.file(program, "--precision " + precision)
                                .succeeded()
                                .tensors(),
                        (there, here) -> assertThat(there).containsExactly(here, within(tolerance)));
    }

    @ParameterizedTest
    @EnumSource
    void filesWithNamesOutsideAsciiAndAFailure(Emulator emulator) throws Exception {
        Path home = Files.createDirectory(folder.resolve("my größe 数"));
        Files.writeString(home.resolve("t.csv"), "a\n" + "1.5\n".repeat(2000));
        try (ZipOutputStream archive = new ZipOutputStream(Files.newOutputStream(home.resolve("packed.npz")))) {
            archive.putNextEntry(new ZipEntry("cube.npy"));
            Files.copy(
                    Path.of(
                            System.getProperty("mg.checkout"),
                            "org.mg.dsl/src/test/resources/org/mg/dsl/data/npy/c-order.npy"),
                    archive);
        }
        Path program = Files.writeString(home.resolve("π.mg"), """
                for i in range(2) {
                  save "new földer/数.npy", [i, sum(table("t.csv").a)]
                }
                save "new földer/p.npz", {w: [7]}
                let back: tensor[2] = load("new földer/数.npy")
                let p: {w: tensor[1]} = load("new földer/p.npz")
                print back, p.w, [sum(load("packed.npz").cube)], f"{1 / 8:.2f} {2 ** 40:,d} größe"
                let _missing: tensor[2] = load("nö.npy")
                """);
        Outcome outcome = emulator.run(program, home.resolve("prögram.exe"));

        assertThat(outcome.out()).contains("[1.0, 3000.0]", "[7.0]", "[276.0]", "0.12 1,099,511,627,776 größe");
        assertThat(outcome.status()).isEqualTo(134);
        assertThat(outcome.err()).contains("mg.load: cannot read 'nö.npy': no such file or folder", "π.mg:8");
        assertThat(home.resolve("new földer").toFile().list()).containsExactlyInAnyOrder("数.npy", "p.npz");
    }
}
