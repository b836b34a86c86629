package org.mg.dsl.util;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;

/** Equal for all paths to one file, through any links, even if the file and its folders are yet to be made. */
public record FileIdentity(Object key) {
    /** As in Linux. */
    static final int MAX_LINKS = 40;

    public static FileIdentity of(Path path) {
        Path real = withoutLinks(path.toAbsolutePath(), new int[] {MAX_LINKS});
        try {
            Object key = Files.readAttributes(real, BasicFileAttributes.class).fileKey();
            // Windows has no keys.
            return new FileIdentity(key != null ? key : real.toRealPath());
        } catch (IOException _) {
            return new FileIdentity(real);
        }
    }

    /** Like {@link Path#toRealPath}, but parts of the path may be missing. */
    private static Path withoutLinks(Path absolute, int[] linksLeft) {
        Path real = absolute.getRoot();
        for (Path name : absolute) {
            real = real.resolve(name).normalize();
            try {
                if (Files.isSymbolicLink(real) && linksLeft[0]-- > 0) {
                    real = withoutLinks(real.resolveSibling(Files.readSymbolicLink(real)), linksLeft);
                }
            } catch (IOException _) {
                // The link has just gone, so its name is an ordinary one.
            }
        }
        return real;
    }
}
