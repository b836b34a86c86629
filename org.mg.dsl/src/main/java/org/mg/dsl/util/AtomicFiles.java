package org.mg.dsl.util;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Replaces files so that a reader, or a crash, sees the old content or the new and never a part. */
public final class AtomicFiles {
    private AtomicFiles() {}

    public static void write(Path path, byte[] content) throws IOException {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            // Such as /dev/stdout, which must be written to and not replaced.
            Files.write(path, content);
            return;
        }
        boolean exists = Files.exists(path);
        Path target = exists ? path.toRealPath() : path;
        Path temporary = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            Files.write(temporary, content, StandardOpenOption.CREATE_NEW);
            if (exists) {
                Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }
}
