package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.Resources;

/** The standard library and the page on errors, as read-only files that an editor can open. Each is written on first use. */
final class ShippedFiles {
    private final Path folder;
    private final Map<SourceFile, Path> sources = new ConcurrentHashMap<>();
    private final Supplier<URI> errors =
            Suppliers.memoize(() -> written("errors.md", Resources.bytes(ShippedFiles.class, "errors.md"))
                    .toUri());

    ShippedFiles(Path cache) {
        this.folder = cache.toAbsolutePath().normalize().resolve("reference");
    }

    Path copyOf(SourceFile source) {
        return sources.computeIfAbsent(
                source, _ -> written(source.name(), source.text().getBytes(UTF_8)));
    }

    String linkTo(Problem problem) {
        return errors.get() + "#" + problem.code();
    }

    boolean include(SourceFile file) {
        return file.path().filter(path -> path.startsWith(folder)).isPresent();
    }

    private Path written(String name, byte[] content) {
        Path file = folder.resolve(
                        Hashing.sha256().hashBytes(content).toString().substring(0, 12))
                .resolve(name);
        try {
            if (!Files.exists(file)) {
                Files.createDirectories(
                        file.resolveSibling(""),
                        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
                AtomicFiles.write(file, content);
                Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("r--r--r--"));
            }
        } catch (IOException _) {
            // The editor says that it cannot open the file, if the user ever asks for it.
        }
        return file;
    }
}
