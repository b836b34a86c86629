package org.mg.codegen.toolchain;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Temporary folders. Each is deleted after its use, or when the process is told to end. */
public final class Scratch {
    private static final Set<Path> IN_USE = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> IN_USE.forEach(Scratch::delete)));
    }

    private Scratch() {}

    public interface Work<T> {
        T in(Path folder) throws IOException;
    }

    public static <T> T use(Work<T> work) {
        Path parent = parent();
        try {
            Path folder = Files.createTempDirectory(parent, "mgc");
            IN_USE.add(folder);
            try {
                return work.in(folder);
            } finally {
                delete(folder);
            }
        } catch (IOException e) {
            throw new ToolchainException("cannot write in " + parent + " (TMPDIR chooses another folder)", e);
        }
    }

    /** Java's own default takes no notice of {@code TMPDIR}. */
    private static Path parent() {
        String ofJava = System.getProperty("java.io.tmpdir");
        return Optional.ofNullable(System.getenv("TMPDIR"))
                .filter(folder -> ofJava.equals("/tmp") && !folder.isEmpty())
                .map(Path::of)
                .filter(Files::isDirectory)
                .orElse(Path.of(ofJava))
                .toAbsolutePath();
    }

    private static void delete(Path folder) {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            IN_USE.remove(folder);
        } catch (IOException _) {
            // As on Windows and NFS while the library is loaded. The end of the process tries again.
        }
    }
}
