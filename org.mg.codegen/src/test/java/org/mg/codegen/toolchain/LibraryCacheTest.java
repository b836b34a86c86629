package org.mg.codegen.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibraryCacheTest {
    private static final String OLD = "a".repeat(64);
    private static final String NEW = "b".repeat(64);

    @TempDir
    Path folder;

    private Path library() throws IOException {
        return Files.write(folder.resolve("built.so"), new byte[1000]);
    }

    @Test
    void aDamagedEntryIsNotFound() throws IOException {
        LibraryCache cache = new LibraryCache(folder.resolve("cache"), 10_000);
        cache.store(OLD, library());
        Path entry = cache.find(OLD).orElseThrow();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(cache.folder())))
                .isEqualTo("rwx------");

        byte[] bytes = Files.readAllBytes(entry);
        bytes[500] = 1;
        Files.write(entry, bytes);
        assertThat(cache.find(OLD)).isEmpty();
    }

    @Test
    void whatOthersMayWriteIsNeverRun() throws IOException {
        LibraryCache cache = new LibraryCache(folder.resolve("cache"), 10_000);
        cache.store(OLD, library());
        Path entry = cache.find(OLD).orElseThrow();
        assertThat(Files.getPosixFilePermissions(entry)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.setPosixFilePermissions(entry, PosixFilePermissions.fromString("rw-rw-rw-"));
        assertThat(cache.find(OLD)).isEmpty();
        cache.store(OLD, library());
        assertThat(cache.find(OLD)).isPresent();

        Files.setPosixFilePermissions(cache.folder(), PosixFilePermissions.fromString("rwxrwxrwx"));
        assertThat(cache.find(OLD)).isEmpty();
        cache.store(NEW, library());
        assertThat(cache.folder().toFile().list()).hasSize(1);
    }

    @Test
    void theLongestUnusedEntryGoesFirst() throws IOException {
        LibraryCache cache = new LibraryCache(folder, 1500);
        cache.store(OLD, library());
        Files.setLastModifiedTime(cache.find(OLD).orElseThrow(), FileTime.fromMillis(0));
        cache.store(NEW, library());
        assertThat(cache.find(OLD)).isEmpty();
        assertThat(cache.find(NEW)).isPresent();
        assertThat(folder.resolve("built.so")).exists();
    }
}
