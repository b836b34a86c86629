package org.mg.codegen.toolchain;

import static org.mg.dsl.util.Permissions.requirePrivate;

import com.google.common.hash.HashCode;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.CacheFolder;

/**
 * Built libraries, by the fingerprint of their source. Each ends in a checksum, which the loader ignores, so that a
 * damaged one is rebuilt instead of run. A cache that cannot be used is no error: everything is then built afresh.
 */
public record LibraryCache(Path folder, long maxBytes) {
    private static final int CHECKSUM_BYTES = Long.BYTES;

    /** Records are tiny, and each write looks at every entry. */
    static final int MAX_ENTRIES = 4096;

    /** An entry, or the draft of one that a killed run has left. */
    private static final Pattern OWN_FILE =
            Pattern.compile("\\p{XDigit}{16,64}\\.(so|program)|" + AtomicFiles.DRAFT_NAME.pattern());

    enum Kind {
        LIBRARY(".so"),
        /** See {@link RunRecord}. */
        PROGRAM(".program");

        private final String ending;

        Kind(String ending) {
            this.ending = ending;
        }
    }

    public static LibraryCache ofUser(Map<String, String> environment) {
        return new LibraryCache(CacheFolder.ofUser(environment).path(), 512L << 20);
    }

    Optional<Path> find(String fingerprint) {
        return read(fingerprint, Kind.LIBRARY).map(_ -> entry(fingerprint, Kind.LIBRARY));
    }

    Optional<byte[]> read(String key, Kind kind) {
        Path entry = entry(key, kind);
        try {
            requirePrivate(folder);
            requirePrivate(entry);
            byte[] bytes = Files.readAllBytes(entry);
            int length = bytes.length - CHECKSUM_BYTES;
            if (length < 0
                    || !Arrays.equals(checksum(bytes, length), Arrays.copyOfRange(bytes, length, bytes.length))) {
                return Optional.empty();
            }
            Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
            return Optional.of(Arrays.copyOf(bytes, length));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Of an entry that has been found whole. */
    static byte[] contentOf(Path entry) throws IOException {
        byte[] bytes = Files.readAllBytes(entry);
        return Arrays.copyOf(bytes, bytes.length - CHECKSUM_BYTES);
    }

    void store(String fingerprint, Path library) {
        try {
            write(fingerprint, Kind.LIBRARY, Files.readAllBytes(library));
        } catch (IOException _) {
            // The next run builds it again.
        }
    }

    void write(String key, Kind kind, byte[] bytes) {
        try {
            prepare();
            AtomicFiles.writePrivate(entry(key, kind), Bytes.concat(bytes, checksum(bytes, bytes.length)));
            new CacheFolder(folder).evict(OWN_FILE, maxBytes, MAX_ENTRIES);
        } catch (IOException _) {
            // The next run makes it again.
        }
    }

    /** A file of this name with exactly these bytes. Whatever else has the name is replaced. It is never evicted. */
    Optional<Path> copyOf(String name, byte[] bytes) {
        Path file = folder.resolve(name);
        try {
            prepare();
            if (!holds(file, bytes)) {
                AtomicFiles.writePrivate(file, bytes);
            }
            return Optional.of(file);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static boolean holds(Path file, byte[] bytes) {
        try {
            requirePrivate(file);
            return Arrays.equals(Files.readAllBytes(file), bytes);
        } catch (IOException _) {
            return false;
        }
    }

    /** Creates the folder, and fails with the reason if it cannot serve as a cache. */
    public void prepare() throws IOException {
        new CacheFolder(folder).prepare();
    }

    public long usedBytes() throws IOException {
        return new CacheFolder(folder).usedBytes(OWN_FILE);
    }

    private Path entry(String key, Kind kind) {
        return folder.resolve(key + kind.ending);
    }

    private static byte[] checksum(byte[] bytes, int length) {
        return HashCode.fromLong(Checksum.of(bytes, length)).asBytes();
    }
}
