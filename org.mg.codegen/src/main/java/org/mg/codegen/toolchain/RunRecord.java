package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.io.ByteSource;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.source.UnreadableFileException;

/**
 * What a run has read and made. With it {@code rerun.c} runs an unchanged program again, and never starts Java.
 *
 * @param fingerprint of the library
 * @param format as {@code MG_PRINT} names it
 */
public record RunRecord(String fingerprint, int threads, String format, Path directory, List<Path> inputs) {
    /** File times lag behind the clock. */
    private static final Duration CLOCK_TICK = Duration.ofMillis(50);

    private static final int WHOLE_FILE = -1;

    /** Stores nothing if an input is not a plain file, or may have changed since the compiler read it. */
    public void store(LibraryCache cache, String key, Instant readingStarted) {
        List<Object> fields = new ArrayList<>(List.of(fingerprint, threads, format, directory));
        try {
            for (Path input : inputs) {
                if (!Files.isRegularFile(input)) {
                    return;
                }
                int limit = compiledBytes(input);
                Collections.addAll(fields, input, limit, digest(input, limit));
                if (lastChange(input).isAfter(readingStarted.minus(CLOCK_TICK))) {
                    return;
                }
            }
        } catch (IOException | UnreadableFileException _) {
            return;
        }
        cache.write(
                key,
                LibraryCache.Kind.PROGRAM,
                fields.stream().map(field -> field + "\0").collect(joining()).getBytes(UTF_8));
    }

    /** All that compiling takes from a {@code .npy} file is its header. */
    private static int compiledBytes(Path input) throws UnreadableFileException {
        return input.toString().toLowerCase(Locale.ROOT).endsWith(".npy") ? NpyHeader.lengthOf(input) : WHOLE_FILE;
    }

    private static HashCode digest(Path input, int limit) throws IOException {
        ByteSource content = MoreFiles.asByteSource(input);
        return ByteSource.concat(
                        ByteSource.wrap((input.toRealPath() + "\0").getBytes(UTF_8)),
                        limit == WHOLE_FILE ? content : content.slice(0, limit))
                .hash(Hashing.sha256());
    }

    private static Instant lastChange(Path input) throws IOException {
        return ((FileTime) Files.getAttribute(input, "unix:ctime")).toInstant();
    }
}
