package org.mg.dsl.util;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;

/** Who may use a file. On Windows a file takes that from its folder, so there these do little. */
public final class Permissions {
    public static final boolean ARE_POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

    private Permissions() {}

    /** For a new file, with permissions such as {@code rw-------}. */
    public static FileAttribute<?>[] of(String permissions) {
        return ARE_POSIX
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                }
                : new FileAttribute<?>[0];
    }

    /** For all who may read it, which the user's umask has decided. */
    public static void allowRunning(Path file) throws IOException {
        if (ARE_POSIX) {
            String readers = PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
            Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(readers.replaceAll("(r.).", "$1x")));
        }
    }

    /** The permissions, and the owners as far as this user may set them. */
    static void copy(Path from, Path to) throws IOException {
        if (!ARE_POSIX) {
            return;
        }
        Files.setPosixFilePermissions(to, Files.getPosixFilePermissions(from));
        for (String owner : List.of("unix:gid", "unix:uid")) {
            try {
                Files.setAttribute(to, owner, Files.getAttribute(from, owner));
            } catch (FileSystemException _) {
                // Only root may give a file away.
            }
        }
    }

    /** Fails with the reason if another user may have written it. */
    public static void requirePrivate(Path path) throws IOException {
        Path home = Path.of(System.getProperty("user.home"));
        if (!ARE_POSIX) {
            if (!path.toRealPath().startsWith(home.toRealPath())) {
                throw new IOException("it is outside " + home + ", where other users may write");
            }
            return;
        }
        Path process = Path.of("/proc/self");
        Object user = Files.getAttribute(Files.exists(process) ? process : home, "unix:uid");
        if (!Files.getAttribute(path, "unix:uid").equals(user)) {
            throw new IOException("it belongs to another user");
        }
        // Many systems give each user a group of the same number, and let it write by default.
        boolean ownGroup = Files.getAttribute(path, "unix:gid").equals(user);
        Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(path);
        if (permissions.contains(PosixFilePermission.OTHERS_WRITE)
                || (permissions.contains(PosixFilePermission.GROUP_WRITE) && !ownGroup)) {
            throw new IOException("other users may write to it");
        }
    }
}
