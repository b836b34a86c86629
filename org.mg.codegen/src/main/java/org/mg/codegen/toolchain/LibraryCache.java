package org.mg.codegen.toolchain;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mg.dsl.util.AtomicFiles;

/**
 * Built libraries, by the fingerprint of their source. Each ends in a checksum, which the loader ignores, so that a
 * damaged one is rebuilt instead of run. A cache that cannot be used is no error: everything is then built afresh.
 */
public record LibraryCache(Path folder, long maxBytes) {
    private static final int CHECKSUM_BYTES = 32;

    /** {@code MGC_CACHE}, or else {@code mgc} in the user's cache folder. */
    public static LibraryCache ofUser(Map<String, String> environment) {
        Function<String, Optional<Path>> setting = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
        Path caches = setting.apply("XDG_CACHE_HOME")
                .orElseGet(() -> setting.apply("HOME")
                        .orElse(Path.of(System.getProperty("user.home")))
                        .resolve(".cache"));
        return new LibraryCache(setting.apply("MGC_CACHE").orElse(caches.resolve("mgc")), 512L << 20);
    }

    Optional<Path> find(String fingerprint) {
        Path entry = entry(fingerprint);
        try {
            byte[] bytes = Files.readAllBytes(entry);
            int length = bytes.length - CHECKSUM_BYTES;
            if (length < 0
                    || !Arrays.equals(checksum(bytes, length), Arrays.copyOfRange(bytes, length, bytes.length))) {
                return Optional.empty();
            }
            return Optional.of(Files.setLastModifiedTime(entry, FileTime.from(Instant.now())));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    void store(String fingerprint, Path library) {
        try {
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            byte[] bytes = Files.readAllBytes(library);
            AtomicFiles.write(entry(fingerprint), Bytes.concat(bytes, checksum(bytes, bytes.length)));
            evict();
        } catch (IOException _) {
            // The next run builds it again.
        }
    }

    /** Deletes the entries that were used longest ago. */
    private void evict() throws IOException {
        record Entry(Path path, long used, long bytes) {}
        List<Entry> entries;
        try (Stream<Path> files = Files.list(folder)) {
            entries = files.filter(path -> path.getFileName().toString().matches("\\p{XDigit}{64}\\.so"))
                    .map(path -> new Entry(
                            path, path.toFile().lastModified(), path.toFile().length()))
                    .sorted(Comparator.comparingLong(Entry::used).reversed())
                    .toList();
        }
        long total = 0;
        for (Entry entry : entries) {
            total += entry.bytes;
            if (total > maxBytes) {
                Files.deleteIfExists(entry.path);
            }
        }
    }

    private Path entry(String fingerprint) {
        return folder.resolve(fingerprint + ".so");
    }

    private static byte[] checksum(byte[] bytes, int length) {
        return Hashing.sha256().hashBytes(bytes, 0, length).asBytes();
    }
}
