package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.AtomicFiles;
import org.mg.dsl.util.Permissions;
import org.mg.dsl.util.Resources;

/** The standard library and the explanations of errors, as read-only files that an editor can open. Each is written on first use. */
final class ShippedFiles {
    private final Path folder;
    private final Map<SourceFile, Path> sources = new ConcurrentHashMap<>();
    private final Map<Problem, Path> explanations = new ConcurrentHashMap<>();
    private boolean isClosed;

    ShippedFiles(Path cache) {
        this.folder = cache.toAbsolutePath().normalize().resolve("reference");
    }

    Path copyOf(SourceFile source) {
        return sources.computeIfAbsent(
                source, _ -> written(source.name(), source.text().getBytes(UTF_8)));
    }

    /** Each explanation is a file of its own, since editors do not follow a link to a heading. */
    String linkTo(Problem problem) {
        return explanations
                .computeIfAbsent(
                        problem,
                        _ -> written(
                                problem.code() + ".mg-error.md",
                                explanation(problem).getBytes(UTF_8)))
                .toUri()
                .toString();
    }

    /** Its section of the manual, without the links to pages that are not beside it. */
    private static String explanation(Problem problem) {
        String page = new String(Resources.bytes(ShippedFiles.class, "errors.md"), UTF_8);
        return Splitter.onPattern("(?m)^(?=##+ )")
                .splitToStream(page)
                .filter(section -> section.matches("(?s)#+ `?" + problem.code() + "`?\n.*"))
                .findFirst()
                .orElseThrow()
                .replaceAll("\\[([^\\[\\]]+)]\\([\\w./#-]*(\\.md|#)[\\w#-]*\\)", "$1");
    }

    boolean include(SourceFile file) {
        return file.path().filter(path -> path.startsWith(folder)).isPresent();
    }

    /** Waits for a file that is being written, and writes no more: checks may still run while the server ends. */
    synchronized void close() {
        isClosed = true;
    }

    private synchronized Path written(String name, byte[] content) {
        Path file = folder.resolve(
                        Hashing.sha256().hashBytes(content).toString().substring(0, 12))
                .resolve(name);
        try {
            if (!isClosed && !Files.exists(file)) {
                Files.createDirectories(file.resolveSibling(""), Permissions.of("rwx------"));
                AtomicFiles.write(file, content);
                file.toFile().setReadOnly();
            }
        } catch (IOException _) {
            // The editor says that it cannot open the file, if the user ever asks for it.
        }
        return file;
    }
}
