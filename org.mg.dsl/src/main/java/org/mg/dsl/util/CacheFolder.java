package org.mg.dsl.util;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder for what can be made again, which only its owner may write to. */
public record CacheFolder(Path path) {
    private record Entry(Path path, long used, long bytes) {}

    /** {@code MGC_CACHE}, or else {@code mgc} in the user's cache folder. */
    public static CacheFolder ofUser(Map<String, String> environment) {
        Function<String, Optional<Path>> setting = name -> Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isEmpty())
                .map(Path::of);
        Path caches = setting.apply("XDG_CACHE_HOME")
                .or(() -> setting.apply("LOCALAPPDATA").filter(_ -> !Permissions.ARE_POSIX))
                .orElseGet(() -> setting.apply("HOME")
                        .orElse(Path.of(System.getProperty("user.home")))
                        .resolve(".cache"));
        return new CacheFolder(setting.apply("MGC_CACHE").orElse(caches.resolve("mgc")));
    }

    /** Creates the folder, and fails with the reason if it cannot serve as a cache. We run what we find here, so it must be private. */
    public void prepare() throws IOException {
        Files.createDirectories(path, Permissions.of("rwx------"));
        Permissions.requirePrivate(path);
        if (!Files.isWritable(path)) {
            throw new AccessDeniedException(path.toString());
        }
    }

    /** Of the files with such names. */
    public long usedBytes(Pattern names) throws IOException {
        return entries(names).stream().mapToLong(Entry::bytes).sum();
    }

    /** Of the files with such names, deletes those that were used longest ago, until the others fit. */
    public void evict(Pattern names, long maxBytes, int maxFiles) throws IOException {
        long room = maxBytes;
        int kept = 0;
        for (Entry entry : entries(names)) {
            if (entry.bytes <= room && kept < maxFiles) {
                room -= entry.bytes;
                kept++;
            } else {
                Files.deleteIfExists(entry.path);
            }
        }
    }

    /** The latest to be used come first. */
    private List<Entry> entries(Pattern names) throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(
                            file -> names.matcher(file.getFileName().toString()).matches())
                    .map(file -> new Entry(
                            file, file.toFile().lastModified(), file.toFile().length()))
                    .sorted(Comparator.comparingLong(Entry::used).reversed())
                    .toList();
        }
    }
}
