package org.mg.tests.platforms;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.util.Each;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** What can be seen of code for other platforms without running it. For macOS, that is all. */
@Tag("slow")
class CrossBuildTest {
    private static final String OPS = """
            def product(a: tensor[m x k], b: tensor[k x n]) = a @ b
            def solved(a: tensor[n x n]) = solve(a, exp(a))
            save "out.npz", {x: solved(uniform(1, 3, 3) + [%s][:1, :3])}
            """.formatted(Collections.nCopies(2000, 1.5));

    @TempDir
    Path folder;

    private String inspect(Path file, String... flags) throws Exception {
        Path tool = Run.CHECKOUT.resolve("org.mg.codegen/target/llvm-readobj");
        return Run.of(Outcome.ofProcess(
                        folder,
                        Map.of("LD_LIBRARY_PATH", System.getProperty("mg.llvm")),
                        Each.concat(List.of(tool.toString(), file.toString()), List.of(flags))))
                .succeeded()
                .out();
    }

    private Path source() throws IOException {
        return Files.writeString(folder.resolve("ops.mg"), OPS);
    }

    private static List<String> found(String pattern, String text) {
        return Pattern.compile(pattern)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void aLibraryForMacOsExportsItsHeadersFunctionsAndNeedsOnlyTheSystem() throws Exception {
        Run.mgc("lib", source(), "--target", "aarch64-macos", "-o", folder).succeeded();
        String report = inspect(
                folder.resolve("libops.dylib"), "--file-headers", "--needed-libs", "--symbols", "--macho-version-min");

        assertThat(report)
                .contains("Format: Mach-O arm64", "FileType: DynamicLibrary", "Platform: macos", "MH_TWOLEVEL");
        assertThat(found("(?m)^  ([/@].*)", report))
                .containsExactly("/usr/lib/libSystem.B.dylib", "@rpath/libops.dylib");
        assertThat(found("Name: (\\S+) .*\\n +Extern\\n +Type: Section", report))
                .containsExactlyInAnyOrder(
                        "_mg_ops_product", "_mg_ops_solved", "_mgrt_ops_error", "_mgrt_ops_shutdown");
    }

    @Test
    void anExecutableForMacOsIsSigned() throws Exception {
        Path executable = folder.resolve("ops");
        Run.build(source(), "--target", "aarch64-macos", "-o", executable).succeeded();

        assertThat(inspect(executable, "--file-headers")).contains("FileType: Executable", "MH_PIE");
        // The magic number of an embedded signature, without which macOS on Arm runs nothing.
        assertThat(HexFormat.of().formatHex(Files.readAllBytes(executable))).contains("fade0cc0");
    }

    @Test
    void aLibraryForWindowsComesWithItsImportLibrary() throws Exception {
        Run.mgc("lib", source(), "--target", "x86_64-windows", "-o", folder).succeeded();

        assertThat(found("Name: (\\S+\\.dll)", inspect(folder.resolve("ops.dll"), "--coff-imports")))
                .isSubsetOf("kernel32.dll", "ntdll.dll", "ucrtbase.dll")
                .isNotEmpty();
        assertThat(inspect(folder.resolve("ops.lib"))).contains("ops.dll", "Symbol: mg_ops_product");
    }

    /** As the interpreter loads it. */
    @ParameterizedTest
    @EnumSource
    void theRuntimeLinksAlone(Platform platform) {
        LibrarySource alone =
                new LibrarySource(List.of(), Map.of(), platform.cpus().getFirst(), List.of(), true, Optional.empty());
        assertThat(new LibraryBuilder(Optional.empty(), Optional.empty()).shared(alone, "alone"))
                .containsKey(platform.os().libraryName("alone"));
    }

    @Test
    void armsProductKeepsATileOf24VectorsInRegisters() throws Exception {
        String assembly = Run.mgc("ir", source(), "--stage", "asm", "--target", "aarch64-linux")
                .succeeded()
                .out();
        String tiles = assembly.substring(assembly.indexOf("\nmg_tiles_6x8_f64:"));
        String loop = Splitter.onPattern("\\n\\.LBB")
                .splitToStream(tiles)
                .filter(block -> block.contains("fmla"))
                .findFirst()
                .orElseThrow();

        assertThat(found("fmla\\s+(v\\d+)\\.2d", loop)).hasSize(24).doesNotHaveDuplicates();
        assertThat(loop).doesNotContain("Spill");
    }

    @Test
    void codeForAnotherPlatformIsNotRun() throws Exception {
        Run run = Run.mgc("run", source(), "--target", "aarch64-macos");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("cannot run code for --target aarch64-macos");
    }
}
