package org.mg.codegen.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import org.mg.dsl.data.NpyHeader;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.TextFiles;
import org.mg.dsl.source.UnreadableFileException;

/**
 * Leads from a program's text straight to its library, so that running an unchanged program compiles nothing and never
 * starts the parser. An entry lists the library's fingerprint, and the other files that the program depends on.
 */
public record ProgramCache(LibraryCache libraries, SourceFile main, String options) {
    /** File times lag behind the clock. */
    private static final Duration CLOCK_TICK = Duration.ofMillis(50);

    private static final String COMPILER = compilerIdentity();

    public Optional<Path> find() {
        List<String> fields = libraries
                .read(key(), LibraryCache.Kind.PROGRAM)
                .map(bytes -> Splitter.on('\0').splitToList(new String(bytes, UTF_8)))
                .orElse(List.of());
        for (int i = 1; i < fields.size(); i += 2) {
            if (!stateOf(Path.of(fields.get(i))).equals(fields.get(i + 1))) {
                return Optional.empty();
            }
        }
        return fields.stream().findFirst().flatMap(libraries::find);
    }

    /** Stores nothing if an input may have changed since the checker read it. */
    public void store(LibrarySource source, Set<Path> inputs, Instant checkStarted) {
        List<String> fields = new ArrayList<>(List.of(source.fingerprint()));
        inputs.forEach(input -> Collections.addAll(fields, input.toString(), stateOf(input)));
        long safelyOld = checkStarted.minus(CLOCK_TICK).toEpochMilli();
        if (inputs.stream().allMatch(input -> input.toFile().lastModified() < safelyOld)) {
            libraries.write(
                    key(), LibraryCache.Kind.PROGRAM, String.join("\0", fields).getBytes(UTF_8));
        }
    }

    /** The name as it was given is part of the program's messages. */
    private String key() {
        String place =
                main.name() + "\0" + main.identity() + "\0" + main.directory().toAbsolutePath();
        return Hashing.sha256()
                .hashBytes(
                        String.join("\0", COMPILER, options, place, main.text()).getBytes(UTF_8))
                .toString();
    }

    /** All that compiling takes from a {@code .npy} file is its shape. */
    private static String stateOf(Path input) {
        try {
            return input.toString().toLowerCase(Locale.ROOT).endsWith(".npy")
                    ? NpyHeader.shapeOf(input).toString()
                    : Hashing.sha256()
                            .hashUnencodedChars(TextFiles.read(input, Integer.MAX_VALUE - 8))
                            .toString();
        } catch (UnreadableFileException e) {
            return e.reason();
        }
    }

    /** No copy or archive can carry a file's inode and change time over. Loose classes have no identity, and so never hit. */
    private static String compilerIdentity() {
        try {
            // With a start-up cache that has been moved, a class no longer knows its jar.
            Path code = Path.of(System.getProperty("java.class.path"));
            if (Files.isRegularFile(code)) {
                return new TreeMap<>(Files.readAttributes(code, "unix:dev,ino,ctime,size")).toString();
            }
        } catch (IOException _) {
            // As for loose classes.
        }
        return UUID.randomUUID().toString();
    }
}
