package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.tests.gpucheck.Case;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** {@code mgc build} for the CPU. The tests that link need the machine's {@code cc}. */
class BuildTest {
    private final Path folder;
    private final Path executable;

    BuildTest(@TempDir Path folder) {
        this.folder = folder;
        this.executable = folder.resolve("größe 1");
    }

    private Path build(String source) {
        Path file = Run.written(source);
        assertThat(Run.build(file, "-o", executable)).isEqualTo(new Run(0, "wrote " + executable + "\n", ""));
        return file;
    }

    /** In the script, {@code $0} is the executable. */
    private Run shell(String script) throws Exception {
        return Run.of(Outcome.ofProcess(folder, Map.of(), List.of("bash", "-c", script, executable.toString())));
    }

    static List<Case> cases() throws Exception {
        return Case.under(Path.of("src/test/resources/cases/language"));
    }

    @Tag("peers")
    @ParameterizedTest
    @MethodSource("cases")
    void givesTheExpectedResult(Case each) throws Exception {
        Run.build(each.file(".mg"), "--no-fold", "-o", executable).succeeded();
        Outcome outcome = Outcome.ofProcess(each.folder(), Map.of("MG_PRINT", "json"), List.of(executable.toString()));
        assertThat(outcome.difference(each.expected())).isEmpty();
    }

    @Tag("peers")
    @Test
    void needsNothingButTheCLibrary() throws Exception {
        Path source = build("def main(a) = a @ a\nlet s = sum(main(uniform(1, 300, 300)))\nsave \"s.npy\", s\nprint s");
        Run expected = Run.mgc("run", source);
        assertThat(shell("env -i \"$0\"")).isEqualTo(expected);
        assertThat(shell("MG_THREADS=3 \"$0\"")).isEqualTo(expected);
        assertThat(shell("MG_PRINT=memref \"$0\"").out()).startsWith("Unranked Memref");
        assertThat(folder.resolve("s.npy")).exists();
        assertThat(shell("ldd \"$0\"").out().lines())
                .allMatch(line -> line.matches(".*(vdso|ld-linux|lib(c|m|dl|pthread)\\.so).*"));
    }

    @Tag("peers")
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            MG_PRINT=xml "$0"                      ; 2   ; MG_PRINT takes pretty, memref, json
            MG_THREADS=two "$0"                    ; 2   ; MG_THREADS takes 1 or more, not 'two'
            "$0" >/dev/full                        ; 2   ; cannot write the output: No space left on device
            set -o pipefail && "$0" | true         ; 141 ; ``
            trap '' PIPE && set -o pipefail && "$0" | true ; 141 ; ``
            """)
    void badUsageIsOneLine(String script, int status, String message) throws Exception {
        build("print uniform(1, 300, 300)");
        Run run = shell(script);
        assertThat(run.status()).isEqualTo(status);
        assertThat(run.err()).contains(message).hasLineCount(message.isEmpty() ? 0 : 1);
    }

    @Tag("peers")
    @Test
    void checksItsSavesFirst() throws Exception {
        build("print [1]\nsave \"out/a.npy\", [1]");
        Run run = shell("touch out && \"$0\"");
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).startsWith("mg.save: cannot write 'out/a.npy': ");
        shell("rm out && \"$0\" && test -f out/a.npy").succeeded();
    }

    @Tag("peers")
    @Test
    void computesInF32() throws Exception {
        Files.writeString(folder.resolve("t.csv"), "a\n1\n");
        build("precision f32\nprint table(\"" + folder.resolve("t.csv") + "\").a / 3");

        assertThat(shell("MG_PRINT=json \"$0\"").out()).contains("[0.33333334]");
    }
}
