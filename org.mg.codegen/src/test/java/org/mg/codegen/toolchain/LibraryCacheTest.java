package org.mg.codegen.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

    @Test
    void anEntryThatIsTooLargeEvictsNoOther() throws IOException {
        LibraryCache cache = new LibraryCache(folder, 1500);
        cache.store(OLD, library());
        Files.setLastModifiedTime(cache.find(OLD).orElseThrow(), FileTime.fromMillis(0));
        cache.write(NEW, LibraryCache.Kind.LIBRARY, new byte[2000]);
        assertThat(cache.find(OLD)).isPresent();
        assertThat(cache.find(NEW)).isEmpty();
    }

    @Test
    void smallEntriesAndTheDraftsOfKilledRunsAreBoundedToo() throws IOException {
        Path draft = Files.createFile(folder.resolve(".mgc-" + new UUID(0, 0) + ".tmp"));
        Files.setLastModifiedTime(draft, FileTime.fromMillis(0));
        for (int i = 0; i < LibraryCache.MAX_ENTRIES; i++) {
            Files.createFile(folder.resolve("%064x.program".formatted(i)));
        }
        new LibraryCache(folder, 1500).write(NEW, LibraryCache.Kind.PROGRAM, new byte[1]);
        assertThat(draft).doesNotExist();
        assertThat(folder.toFile().list()).hasSize(LibraryCache.MAX_ENTRIES);
    }

    /** As where that file system is mounted with noexec. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLibraryThatCannotBeLoadedFromOnePlaceIsTakenFromTheOther(boolean cacheWorks) {
        LibraryBuilder builder = new LibraryBuilder(Optional.of(new LibraryCache(folder, 1 << 20)), Optional.empty());
        for (int run = 0; run < 2; run++) {
            long bytes = builder.with(LibrarySource.runtimeAlone(), library -> {
                if (library.startsWith(folder) != cacheWorks) {
                    throw new ToolchainException("cannot load " + library);
                }
                return library.toFile().length();
            });
            assertThat(bytes).isPositive();
        }
    }
}
