package org.mg.dsl.util;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Replaces files so that a reader, or a crash, sees the old content or the new and never a part. */
public final class AtomicFiles {
    /** Only SIGKILL or a crash in the middle of a write leaves a file of such a name. */
    public static final Pattern DRAFT_NAME = Pattern.compile("\\.mgc-[-\\p{XDigit}]{36}\\.tmp");

    /** These name a stream that is open already, even if it leads to a regular file. */
    private static final Pattern STREAM = Pattern.compile("/dev/std(out|err)|/(dev|proc/[^/]+)/fd/\\d+");

    private static final String OWNER_ONLY = "rw-------";

    /** The user's umask narrows these. */
    private static final String USUAL = "rw-rw-rw-";

    private AtomicFiles() {}

    /** A file that exists keeps its permissions and owners, and a link keeps pointing to it. */
    public static void write(Path path, byte[] content) throws IOException {
        if (!Files.exists(path)) {
            replace(behindLinks(path), content, USUAL, /* isDurable= */ false, _ -> {});
        } else if (Files.isRegularFile(path) && !STREAM.matcher(path.toString()).matches()) {
            replace(
                    path.toRealPath(),
                    content,
                    OWNER_ONLY,
                    /* isDurable= */ true,
                    draft -> Permissions.copy(path, draft));
        } else {
            Files.write(path, content, APPEND);
        }
    }

    /** Where a link leads whose file is not there yet. */
    private static Path behindLinks(Path path) throws IOException {
        Path target = path;
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == FileIdentity.MAX_LINKS) {
                throw new FileSystemException(path.toString(), null, "Too many levels of symbolic links");
            }
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        return target;
    }

    /** Whatever has that name gives way to a file that only this user can read. */
    public static void writePrivate(Path path, byte[] content) throws IOException {
        replace(path, content, OWNER_ONLY, /* isDurable= */ false, _ -> {});
    }

    private interface Finish {
        void apply(Path draft) throws IOException;
    }

    /** @param isDurable whether to wait for the disk, so that not even a power cut loses what was there */
    private static void replace(Path target, byte[] content, String permissions, boolean isDurable, Finish finish)
            throws IOException {
        Path draft = target.resolveSibling(".mgc-" + UUID.randomUUID() + ".tmp");
        try (ExitDelay _ = new ExitDelay()) {
            try {
                try (FileChannel file =
                        FileChannel.open(draft, Set.of(CREATE_NEW, WRITE), Permissions.of(permissions))) {
                    Channels.newOutputStream(file).write(content);
                    if (isDurable) {
                        file.force(true);
                    }
                }
                finish.apply(draft);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
    }
}
