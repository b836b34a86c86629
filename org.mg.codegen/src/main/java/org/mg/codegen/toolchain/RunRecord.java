package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.data.Format;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/** What a run has read and made. With it {@code rerun.c} runs an unchanged program again, and never starts Java. */
public final class RunRecord {
    /** Of a file's real path, and of its first bytes. */
    private record Digest(long bytes, long checksum) {}

    /** With a larger input, checking its checksum would take longer than starting Java. */
    private static final long MAX_DIGESTED = 1 << 27;

    private final LibraryCache cache;
    private final String key;
    private final Map<Path, Optional<Digest>> inputs = new LinkedHashMap<>();

    public RunRecord(LibraryCache cache, String key) {
        this.cache = cache;
        this.key = key;
    }

    /** To be called before the compiler reads the file. */
    public void willRead(Path input) {
        inputs.computeIfAbsent(input, RunRecord::digest);
    }

    /**
     * Stores nothing if an input is missing, or has changed while the compiler was at work.
     *
     * @param fingerprint of the library
     * @param format as {@code MG_PRINT} names it
     */
    public void store(String fingerprint, int threads, String format, Path directory, Map<String, Double> settings) {
        List<Object> fields = new ArrayList<>(List.of(fingerprint, threads, format, directory, settings.size()));
        settings.forEach((name, value) -> Collections.addAll(fields, name, Double.toHexString(value)));
        for (Map.Entry<Path, Optional<Digest>> input : inputs.entrySet()) {
            Optional<Digest> now = digest(input.getKey());
            if (now.isEmpty() || !now.equals(input.getValue())) {
                return;
            }
            Collections.addAll(fields, input.getKey(), now.get().bytes, now.get().checksum);
        }
        cache.write(
                key,
                LibraryCache.Kind.PROGRAM,
                fields.stream().map(field -> field + "\0").collect(joining()).getBytes(UTF_8));
    }

    private static Optional<Digest> digest(Path input) {
        try {
            long bytes = telltaleBytes(input);
            if (bytes > MAX_DIGESTED) {
                return Optional.empty();
            }
            ByteSource place = ByteSource.wrap((input.toRealPath() + "\0").getBytes(UTF_8));
            ByteSource content = MoreFiles.asByteSource(input).slice(0, bytes);
            return Optional.of(new Digest(bytes, Checksum.of(ByteSource.concat(place, content))));
        } catch (IOException | UnreadableFileException _) {
            return Optional.empty();
        }
    }

    /** Compiling takes only the header from a {@code .npy} file. Of others, one byte past the end shows any growth. */
    private static long telltaleBytes(Path input) throws UnreadableFileException {

        return Format.of(input.toString()) == Format.NPY ? NpyHeader.lengthOf(input) : TextFiles.sizeOf(input) + 1;
    }
}
