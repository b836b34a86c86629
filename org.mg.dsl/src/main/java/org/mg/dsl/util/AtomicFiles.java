package org.mg.dsl.util;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.UUID;

/** Replaces files so that a reader, or a crash, sees the old content or the new and never a part. */
public final class AtomicFiles {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    /** The user's umask narrows these. */
    private static final Set<PosixFilePermission> USUAL = PosixFilePermissions.fromString("rw-rw-rw-");

    private AtomicFiles() {}

    /** A file that exists keeps its permissions, and a link keeps pointing to it. */
    public static void write(Path path, byte[] content) throws IOException {
        if (!Files.exists(path)) {
            replace(path, content, USUAL, _ -> {});
        } else if (Files.isRegularFile(path)) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
            replace(path.toRealPath(), content, OWNER_ONLY, draft -> Files.setPosixFilePermissions(draft, permissions));
        } else {
            // Such as /dev/stdout, which must be written to and not replaced.
            Files.write(path, content);
        }
    }

    /** Whatever has that name gives way to a file that only this user can read. */
    public static void writePrivate(Path path, byte[] content) throws IOException {
        replace(path, content, OWNER_ONLY, _ -> {});
    }

    private interface Finish {
        void apply(Path draft) throws IOException;
    }

    private static void replace(Path target, byte[] content, Set<PosixFilePermission> permissions, Finish finish)
            throws IOException {
        Path draft = target.resolveSibling("." + UUID.randomUUID() + ".tmp");
        try {
            try (FileChannel file = FileChannel.open(
                    draft, Set.of(CREATE_NEW, WRITE), PosixFilePermissions.asFileAttribute(permissions))) {
                Channels.newOutputStream(file).write(content);
            }
            finish.apply(draft);
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
