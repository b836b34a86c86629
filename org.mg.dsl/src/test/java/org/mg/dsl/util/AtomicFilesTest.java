package org.mg.dsl.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.TextFiles;

class AtomicFilesTest {
    private final Path folder;
    private final Path file;

    AtomicFilesTest(@TempDir Path folder) throws IOException {
        this.folder = folder.toRealPath();
        this.file = Files.writeString(this.folder.resolve("a.mg"), "old");
    }

    @Test
    void createsTheFileThatALinkLeadsTo() throws IOException {
        Path store = Files.createDirectory(folder.resolve("store"));
        Files.createSymbolicLink(store.resolve("next"), Path.of("real"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("store/next"));
        AtomicFiles.write(link, new byte[] {'a'});
        assertThat(store.resolve("real")).hasContent("a");
        assertThat(link).isSymbolicLink();

        Path cycle = Files.createSymbolicLink(folder.resolve("cycle"), Path.of("cycle"));
        assertThatThrownBy(() -> AtomicFiles.write(cycle, new byte[0])).hasMessageContaining("symbolic links");
    }

    @Test
    void replacesALinkedFileAndKeepsItsPermissions() throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link.mg"), file);
        Path oldContents = Files.createLink(folder.resolve("old.mg"), file);
        TextFiles.replace(link, "old", "new");
        assertThat(file).hasContent("new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rwxr-----"));
        assertThat(link).isSymbolicLink();
        assertThat(oldContents).hasContent("old");
        assertThat(folder.toFile().list()).hasSize(3);
    }

    @Test
    @EnabledIfSystemProperty(named = "user.name", matches = "root")
    void rootLeavesAFileToItsOwner() throws IOException {
        Files.setAttribute(file, "unix:uid", 1234);
        Files.setAttribute(file, "unix:gid", 5678);
        TextFiles.replace(file, "old", "new");
        assertThat(Files.readAttributes(file, "unix:uid,gid"))
                .containsEntry("uid", 1234)
                .containsEntry("gid", 5678);
    }

    @Test
    void anEditThatCameInBetweenIsKept() {
        assertThatThrownBy(() -> TextFiles.replace(file, "older", "new"))
                .hasMessage("it has changed since it was read");
        assertThat(file).hasContent("old");
    }

    /** As with {@code -o /dev/stdout >>log}. */
    @Test
    void anOpenStreamIsAddedTo() throws IOException {
        try (OutputStream log = Files.newOutputStream(file, StandardOpenOption.APPEND);
                Stream<Path> streams = Files.list(Path.of("/dev/fd"))) {
            Path stream = streams.filter(path -> SourceFile.realPath(path).equals(file))
                    .findFirst()
                    .orElseThrow();
            AtomicFiles.write(stream, " new".getBytes(UTF_8));
            log.write('!');
        }
        assertThat(file).hasContent("old new!");
    }
}
