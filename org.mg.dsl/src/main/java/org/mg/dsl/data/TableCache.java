package org.mg.dsl.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.data.csv.CsvReader;
import org.mg.dsl.data.table.Checksum;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.data.table.ColumnDraft;
import org.mg.dsl.data.table.Header;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.data.table.Table;
import org.mg.dsl.data.table.ValueFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.CacheFolder;

/**
 * Parses each version of a table once. The cache's folder keeps its description and its values for later runs, and memory
 * keeps the description, so that an editor does not look at a large file again at every key.
 */
public final class TableCache {
    /** How a file is to be read. */
    public sealed interface Reading {}

    public record AsTable(Header header) implements Reading {}

    /** As one column, with a row for each byte. */
    public record AsBytes() implements Reading {}

    public static final String VALUES = ".values";

    private static final String DESCRIPTION = ".table";
    private static final Pattern OWN_FILE = Pattern.compile("\\p{XDigit}{32}\\.(values|table)|table-\\d+\\.tmp");
    private static final long MAX_BYTES = 4L << 30;
    private static final int MAX_FILES = 1024;
    private static final int MAX_IN_MEMORY = 64;

    /** @param stamp the time of the last change, which a copy cannot keep, or a checksum where the system has no such time */
    private record Version(Path file, Object stamp, long bytes, Reading reading) {}

    /** A refusal is kept too: a fault may be at the end of a large file. */
    private record Outcome(Optional<StoredTable> table, Optional<UnreadableFileException> refusal) {}

    /** What the folder holds beside the values. */
    private record Description(Table table, String valuesChecksum) {}

    private final Optional<CacheFolder> cache;
    private final Cache<Version, Outcome> known =
            CacheBuilder.newBuilder().maximumSize(MAX_IN_MEMORY).build();
    private @Nullable Path temporary;

    /** Without a folder that can be used, the values go to temporary files that last as long as the process. */
    public TableCache(Optional<CacheFolder> cache) {
        this.cache = cache;
    }

    public StoredTable read(Path file, Reading reading) throws UnreadableFileException {
        try {
            Version version = version(file, reading);
            Outcome outcome = known.getIfPresent(version);
            if (outcome == null
                    || outcome.table
                            .filter(stored -> !Files.exists(stored.values()))
                            .isPresent()) {
                outcome = outcome(version, Format.of(file.toString()));
                known.put(version, outcome);
            }
            if (outcome.refusal.isPresent()) {
                throw outcome.refusal.get();
            }
            return outcome.table.orElseThrow();
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }

    private static Version version(Path file, Reading reading) throws IOException, UnreadableFileException {
        long bytes = TextFiles.sizeOf(file);
        if (bytes > ValueFile.MAX_BYTES) {
            throw ValueFile.tooLarge();
        }
        return new Version(
                file.toRealPath(),
                file.getFileSystem().supportedFileAttributeViews().contains("unix")
                        ? Files.getAttribute(file, "unix:ctime")
                        : Checksum.of(file),
                bytes,
                reading);
    }

    private Outcome outcome(Version version, Format format) throws IOException {
        try {
            return new Outcome(Optional.of(stored(version, format)), Optional.empty());
        } catch (UnreadableFileException refusal) {
            return new Outcome(Optional.empty(), Optional.of(refusal));
        }
    }

    private StoredTable stored(Version version, Format format) throws IOException, UnreadableFileException {
        CacheFolder folder = folder();
        String identity = List.of(version.file, version.reading, format, Checksum.of(version.file), build())
                .toString();
        String key = Hashing.murmur3_128().hashString(identity, UTF_8).toString();
        Path values = folder.path().resolve(key + VALUES).toAbsolutePath();
        Path description = folder.path().resolve(key + DESCRIPTION);
        Optional<Table> kept = kept(description, values);
        if (kept.isPresent()) {
            return new StoredTable(kept.get(), values);
        }
        Path draft = Files.createTempFile(folder.path(), "table-", ".tmp");
        try {
            ValueFile.Target target = new ValueFile.Target(draft);
            Table table = parse(version, format, target);
            if (!version.equals(version(version.file, version.reading))) {
                throw new IOException("it changed while it was being read");
            }
            byte[] text = new Gson()
                    .toJson(new Description(table, target.checksum().text()))
                    .getBytes(UTF_8);
            folder.evict(OWN_FILE, Math.max(MAX_BYTES, 2 * Files.size(draft)), MAX_FILES);
            Files.move(draft, values, StandardCopyOption.ATOMIC_MOVE);
            AtomicFiles.writePrivate(
                    description, Bytes.concat(Hashing.crc32c().hashBytes(text).asBytes(), text));
            return new StoredTable(table, values);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Table parse(Version version, Format format, ValueFile.Target values)
            throws IOException, UnreadableFileException {
        return switch (version.reading) {
            case AsTable _ when format == Format.PARQUET -> ParquetReader.read(version.file, values);
            case AsTable(Header header) -> CsvReader.read(version.file, header, values);
            case AsBytes _ -> {
                try (ValueFile out = new ValueFile(values);
                        InputStream in = Files.newInputStream(version.file)) {
                    for (byte[] chunk = in.readNBytes(1 << 16); chunk.length > 0; chunk = in.readNBytes(1 << 16)) {
                        for (byte next : chunk) {
                            out.add(Byte.toUnsignedInt(next));
                        }
                    }
                }
                yield new Table(
                        version.bytes,
                        List.of(new ColumnDraft("byte").as(Column.Kind.NUMBER).column()),
                        List.of(),
                        "");
            }
        };
    }

    /** Nothing if either file is missing or damaged. */
    private static Optional<Table> kept(Path description, Path values) {
        try {
            byte[] bytes = Files.readAllBytes(description);
            byte[] text = Arrays.copyOfRange(bytes, Math.min(Integer.BYTES, bytes.length), bytes.length);
            if (text.length == 0
                    || !Arrays.equals(
                            bytes, Bytes.concat(Hashing.crc32c().hashBytes(text).asBytes(), text))) {
                return Optional.empty();
            }
            Description found = new Gson().fromJson(new String(text, UTF_8), Description.class);
            for (Path file : List.of(description, values)) {
                Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
            }
            return found.valuesChecksum.equals(Checksum.of(values)) ? Optional.of(found.table) : Optional.empty();
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** Tells this copy of the compiler from others, which may read a file otherwise. */
    private static long build() throws IOException {
        return requireNonNull(TableCache.class.getResource("TableCache.class"))
                .openConnection()
                .getLastModified();
    }

    private synchronized CacheFolder folder() throws IOException {
        try {
            if (cache.isPresent()) {
                cache.get().prepare();
                return cache.get();
            }
        } catch (IOException _) {
            // A cache that cannot be used is no error.
        }
        if (temporary == null) {
            CacheFolder folder = new CacheFolder(Files.createTempDirectory(
                    Path.of(requireNonNullElse(System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir"))),
                    "mgc-tables"));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> discard(folder)));
            temporary = folder.path();
        }
        return new CacheFolder(temporary);
    }

    private static void discard(CacheFolder folder) {
        try {
            folder.evict(OWN_FILE, 0, 0);
            Files.delete(folder.path());
        } catch (IOException _) {
            // The system clears its temporary files itself.
        }
    }
}
