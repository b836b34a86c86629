package org.mg.dsl.ide;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.mg.dsl.source.SourceFile;

/** How the files that a check read looked then. A file that is not there has no stamp. */
record InputStamps(Map<Path, Optional<Stamp>> stamps) {
    record Stamp(Instant modified, long size) {}

    /** A file that was written while the check ran gets a stamp that nothing matches. */
    static InputStamps of(Set<Path> inputs, Instant checkStarted) {
        Instant now = Instant.now();
        return new InputStamps(Maps.toMap(
                inputs,
                path -> stamp(path)
                        .map(stamp -> stamp.modified.isAfter(checkStarted) && stamp.modified.isBefore(now)
                                ? new Stamp(now, -1)
                                : stamp)));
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
