package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LlvmJarTest {
    @AutoClose
    private final URLClassLoader classPath;

    private final LibraryCache cache;

    LlvmJarTest(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("größe 1.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("META-INF/maven/org.bytedeco/llvm/pom.properties"));
            zip.write("version=20.1.7-1.5.12".getBytes(UTF_8));
            for (String file : List.of("clang", "lld", "llc", "libLLVM.so", "libclang-cpp.so")) {
                zip.putNextEntry(new ZipEntry("org/bytedeco/llvm/linux-x86_64/" + file));
                zip.write(("all of " + file).getBytes(UTF_8));
            }
        }
        classPath = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
        cache = new LibraryCache(folder.resolve("cache"), 0);
    }

    private Path unpack() {
        return new LlvmJar(classPath).unpackedIn(cache);
    }

    @Test
    void threadsShareOneCopyOfTheToolsInUse() {
        Path home = cache.folder().resolve("llvm-20.1.7-1.5.12");
        assertThat(IntStream.range(0, 8).parallel().mapToObj(_ -> unpack())).containsOnly(home);
        assertThat(home.toFile().list())
                .containsExactlyInAnyOrder("clang", "lld", "libLLVM.so.20.1", "libclang-cpp.so.20.1", "lock");
        assertThat(home.resolve("clang")).isExecutable().hasContent("all of clang");
    }

    @Test
    void onlyWhatIsDamagedIsUnpackedAgain() throws IOException {
        Path home = unpack();
        Files.setLastModifiedTime(home.resolve("clang"), FileTime.fromMillis(0));
        Files.writeString(home.resolve("lld"), "all");
        Files.move(home.resolve("libLLVM.so.20.1"), home.resolve("partial"));
        unpack();
        assertThat(Files.getLastModifiedTime(home.resolve("clang")).toMillis()).isZero();
        assertThat(home.resolve("lld")).hasContent("all of lld");
        assertThat(home.resolve("libLLVM.so.20.1")).hasContent("all of libLLVM.so");
        assertThat(home.resolve("partial")).doesNotExist();
    }

    @Test
    void toolsThatAnotherUserCouldReplaceAreNotUsed() throws IOException {
        unpack();
        Files.setPosixFilePermissions(cache.folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThatThrownBy(this::unpack)
                .isInstanceOf(ToolchainException.class)
                .hasMessageContainingAll(cache.folder().toString(), "MGC_CACHE", "other users may write to it");
    }

    @Test
    void namesTheArtifactThatIsMissing() {
        assertThatThrownBy(() -> new LlvmJar(ClassLoader.getPlatformClassLoader()).unpackedIn(cache))
                .isInstanceOf(ToolchainException.class)
                .hasMessage("compiling needs org.bytedeco:llvm:jar:linux-x86_64 on the class path");
    }
}
