package org.mg.codegen.toolchain;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import org.mg.codegen.machine.Platform;
import org.mg.dsl.util.Permissions;

/** LLVM's Maven artifact on a class path. Programs cannot run from a jar, so those in use are unpacked into the cache. */
record LlvmJar(ClassLoader classPath) {
    /** The same files as native.xml unpacks for a build. */
    private static List<String> files() {
        return switch (Platform.host().os()) {
            case LINUX -> List.of("clang", "lld", "libLLVM.so", "libclang-cpp.so");
            case WINDOWS -> List.of("clang.exe", "lld.exe");
            case MACOS -> List.of("clang", "lld", "libLLVM.dylib", "libclang-cpp.dylib");
        };
    }

    /** The tools' folder. Whatever is missing from it, or has the wrong size, is unpacked first. */
    Path unpackedIn(LibraryCache cache) {
        try {
            String version = version();
            cache.prepare();
            Path home = cache.folder().resolve("llvm-" + version).toAbsolutePath();
            for (String file : files()) {
                URL entry = find("org/bytedeco/llvm/" + Platform.host().llvmClassifier() + "/" + file);
                // A library goes by its soname, which ends in the first two numbers of the version.
                Path target = home.resolve(
                        file.endsWith(".so") ? file + version.replaceFirst("(\\d+\\.\\d+).*", ".$1") : file);
                if (!isWhole(target, entry)) {
                    unpack(entry, target);
                }
            }
            return home;
        } catch (IOException e) {
            throw new ToolchainException(
                    "cannot unpack LLVM into " + cache.folder() + " (MGC_CACHE chooses another folder)", e);
        }
    }

    private String version() throws IOException {
        Properties pom = new Properties();
        try (InputStream stream =
                find("META-INF/maven/org.bytedeco/llvm/pom.properties").openStream()) {
            pom.load(stream);
        }
        return pom.getProperty("version");
    }

    private URL find(String resource) {
        URL url = classPath.getResource(resource);
        if (url == null) {
            throw new ToolchainException(
                    "compiling needs org.bytedeco:llvm:jar:" + Platform.host().llvmClassifier() + " on the class path");
        }
        return url;
    }

    private static boolean isWhole(Path file, URL entry) throws IOException {
        return Files.isExecutable(file)
                && Files.size(file) == entry.openConnection().getContentLengthLong();
    }

    /** Threads and processes take turns, so a run that was killed leaves one partial file at most. */
    private static synchronized void unpack(URL entry, Path target) throws IOException {
        Path folder = Files.createDirectories(target.getParent());
        try (FileChannel lock = FileChannel.open(folder.resolve("lock"), CREATE, WRITE)) {
            lock.lock();
            if (isWhole(target, entry)) {
                return;
            }
            Path partial = folder.resolve("partial");
            try (InputStream content = entry.openStream()) {
                Files.copy(content, partial, REPLACE_EXISTING);
                Permissions.allowRunning(partial);
                Files.move(partial, target, ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        }
    }
}
