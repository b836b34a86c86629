package org.mg.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.mg.codegen.backend.loops.Unit;
import org.mg.tests.support.Run;

/** Names, paths, strings and comments that would mean something to C, LLVM, PTX, a shell or a terminal stay text. */
class UsersTextTest {
    private static final String STRING = "*/ // ??/ \\22 \\00 %n%s $(x) `x` ';} ü😀\u2028 \033[2J\\";
    private static final String NAME = "-@\"\n.entry \r" + STRING.replace("/", "");

    private static final String PROGRAM = """
            # %1$s
            def 𝑓θ(𝛼: tensor[𝜈], # %1$s
                  errno: tensor[𝜈]) = exp(𝛼 + # %1$s
                  errno)
            print "%1$s", 𝑓θ([0], [0])
            print take([1], # %1$s
                  exp([1]))
            """;

    @TempDir
    static Path folder;

    private static Path odd;
    private static Path plain;

    @BeforeAll
    static void write() throws IOException {
        // With its folder, the path holds the end of a C comment.
        odd = Files.writeString(
                Files.createDirectory(folder.resolve("*")).resolve(NAME + ".mg"), PROGRAM.formatted(STRING));
        plain = Files.writeString(folder.resolve("plain.mg"), PROGRAM.formatted("text"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "sim"})
    void inAProgram(String device) {
        Run run = Run.mgc("run", odd, "--no-fold", "--device", device);
        assertThat(run.out()).isEqualTo(STRING + " [1]\n");
        assertThat(run.err()).contains("%n%s $(x)");
        assertThat(run.status()).isEqualTo(134);
    }

    /** Those that LLVM makes show too that it could read its input. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "llvm -g",
                "llvm -g --device cuda",
                "ptx -g -O1",
                "llvm -g -O0 --optimized",
                "ir --stage mg",
                "ir --stage loops"
            })
    void noLineOfGeneratedCodeIsBroken(String command) {
        String code = generated(command, odd);
        assertThat(code)
                .hasLineCount((int) generated(command, plain).lines().count())
                .doesNotContain("\033", "\r");
        if (command.startsWith("ptx")) {
            assertThat(code).matches("\\p{ASCII}*").contains("// ", "\\u001b[2J");
        }
    }

    private static String generated(String command, Path file) {
        return Run.mgc(Stream.concat(Stream.of(command.split(" ", -1)), Stream.of(file, "--no-fold"))
                        .toArray())
                .succeeded()
                .out();
    }

    @Test
    void onlyAnIdentifierGetsIntoAHeader() throws IOException {
        Run.mgc("lib", odd, "-O0", "-o", folder).succeeded();
        Run.mgc("lib", plain, "-O0", "-o", folder).succeeded();
        assertThat(Unit.identifier(NAME)).matches("\\w+");
        assertThat(folder.resolve(NAME + ".h"))
                .hasContent(Files.readString(folder.resolve("plain.h")).replace("_plain", "_" + Unit.identifier(NAME)));
    }

    @Test
    void aDiagnosticDrivesNoTerminal() throws IOException {
        Path wrong = Files.writeString(folder.resolve(NAME + "-wrong.mg"), "import \"" + STRING + "\"");
        assertThat(Run.mgc("check", wrong).err())
                .hasLineCount(3)
                .contains("$(x)")
                .doesNotContain("\033");
    }
}
