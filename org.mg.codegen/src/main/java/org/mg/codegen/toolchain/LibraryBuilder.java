package org.mg.codegen.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.codegen.machine.Platform;

/**
 * Gets a shared library for a source, from the cache or from LLVM.
 *
 * @param keep a folder in which to build, and to leave the intermediate files
 */
public record LibraryBuilder(Optional<LibraryCache> cache, Optional<Path> keep) {
    /** Gives what {@code use} makes of the library's file, which may be gone afterwards. */
    public <T> T with(LibrarySource source, Function<Path, T> use) {
        String fingerprint = cache.isPresent() ? source.fingerprint() : "";
        Supplier<Optional<T>> fromCache = () -> cache.filter(_ -> keep.isEmpty())
                .flatMap(libraries -> libraries.find(fingerprint))
                .flatMap(library ->
                        attempt(Platform.host().os() == Platform.Os.MACOS ? withoutChecksum(use) : use, library));
        return fromCache
                .get()
                .orElseGet(() -> inFolder(folder -> {
                    Path library = source.build(Llvm.installed(), folder);
                    cache.ifPresent(libraries -> libraries.store(fingerprint, library));
                    try {
                        // Windows could not delete the folder while its library is loaded.
                        return Platform.host().os() == Platform.Os.WINDOWS
                                ? fromCache.get().orElseGet(() -> use.apply(library))
                                : use.apply(library);
                    } catch (ToolchainException refusal) {
                        return fromCache.get().orElseThrow(() -> refusal);
                    }
                }));
    }

    /** On macOS, a library must end with its signature. */
    private static <T> Function<Path, T> withoutChecksum(Function<Path, T> use) {
        return entry -> Scratch.use(
                folder -> use.apply(Files.write(folder.resolve("library.so"), LibraryCache.contentOf(entry))));
    }

    /** The files that a user needs of a shared library, by their names. They are not cached. */
    public SequencedMap<String, byte[]> shared(LibrarySource source, String stem) {
        return inFolder(folder -> {
            SequencedMap<String, byte[]> files = new LinkedHashMap<>();
            Path library = source.build(Llvm.installed(), folder, stem);
            files.put(library.getFileName().toString(), Files.readAllBytes(library));
            if (source.cpu().platform().os() == Platform.Os.WINDOWS) {
                files.put(stem + ".lib", Files.readAllBytes(folder.resolve(stem + ".lib")));
            }
            return files;
        });
    }

    /** Of a library that is to be loaded elsewhere. */
    public byte[] content(LibrarySource source) {
        return with(source, library -> {
            try {
                return Files.readAllBytes(library);
            } catch (IOException e) {
                throw new ToolchainException("cannot read " + library, e);
            }
        });
    }

    /** {@link #with} for a library that needs no building, and whose file must have this name. */
    public <T> T withPrebuilt(String name, byte[] library, Function<Path, T> use) {
        return cache.flatMap(libraries -> libraries.copyOf(name, library))
                .flatMap(file -> attempt(use, file))
                .orElseGet(() -> inFolder(folder -> use.apply(Files.write(folder.resolve(name), library))));
    }

    /** Another run may have evicted the file just now; and of two file systems, one may forbid running code. */
    private static <T> Optional<T> attempt(Function<Path, T> use, Path library) {
        try {
            return Optional.of(use.apply(library));
        } catch (ToolchainException _) {
            return Optional.empty();
        }
    }

    /** The content of an executable, for a source that has a {@code main}. It is not cached. */
    public byte[] executable(LibrarySource source) {
        return inFolder(folder ->
                Files.readAllBytes(linker(source, folder).executable(source.compile(Llvm.installed(), folder))));
    }

    /** The content of an object file for Linux, whose only global symbols are the entries. */
    public byte[] object(LibrarySource source) {
        return inFolder(
                folder -> linker(source, folder).object(source.compile(Llvm.installed(), folder), source.entries()));
    }

    private static Linker linker(LibrarySource source, Path folder) {
        return new Linker(Llvm.installed(), source.cpu().platform(), folder);
    }

    private <T> T inFolder(Scratch.Work<T> work) {
        if (keep.isEmpty()) {
            return Scratch.use(work);
        }
        try {
            // Absolute, so that no tool can take a path for a flag.
            return work.in(Files.createDirectories(keep.get().toAbsolutePath()));
        } catch (IOException e) {
            throw new ToolchainException("cannot write in " + keep.get(), e);
        }
    }
}
