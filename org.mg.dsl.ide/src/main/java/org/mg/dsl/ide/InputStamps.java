package org.mg.dsl.ide;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;

/** Reads a document's imports, and remembers how each of its inputs looked just before it was first read. */
final class InputStamps implements FrontEnd.Sources {
    private record Stamp(Instant modified, long size) {}

    private final FrontEnd.Sources sources;

    /** A file that is not there has no stamp. */
    private final Map<Path, Optional<Stamp>> stamps = new ConcurrentHashMap<>();

    InputStamps(FrontEnd.Sources sources) {
        this.sources = sources;
    }

    @Override
    public SourceFile read(Path path) throws UnreadableFileException {
        return sources.read(path);
    }

    @Override
    public void willRead(Path path) {
        stamps.computeIfAbsent(path, InputStamps::stamp);
    }

    boolean include(Path file) {
        Path wanted = SourceFile.realPath(file);
        return stamps.keySet().stream().map(SourceFile::realPath).anyMatch(wanted::equals);
    }

    boolean haveChanged() {
        return stamps.entrySet().stream()
                .anyMatch(input -> !stamp(input.getKey()).equals(input.getValue()));
    }

    private static Optional<Stamp> stamp(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return Optional.of(new Stamp(file.lastModifiedTime().toInstant(), file.size()));
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
