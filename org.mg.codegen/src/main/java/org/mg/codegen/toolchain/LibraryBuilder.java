package org.mg.codegen.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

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
                .flatMap(library -> attempt(use, library));
        return fromCache
                .get()
                .orElseGet(() -> inFolder(folder -> {
                    Path library = source.build(Llvm.installed(), folder);
                    cache.ifPresent(libraries -> libraries.store(fingerprint, library));
                    try {
                        return use.apply(library);
                    } catch (ToolchainException refusal) {
                        return fromCache.get().orElseThrow(() -> refusal);
                    }
                }));
    }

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
    public byte[] executable(LibrarySource source, SystemLinker linker) {
        return inFolder(folder -> {
            Path executable = folder.resolve("executable");
            linker.link(source.compile(Llvm.installed(), folder), executable);
            return Files.readAllBytes(executable);
        });
    }

    /** The content of an object file whose only global symbols are the entries, so that its runtime is its own. */
    public byte[] object(LibrarySource source) {
        return inFolder(folder -> {
            Llvm llvm = Llvm.installed();
            Path object = folder.resolve("library.o");
            llvm.combine(source.compile(llvm, folder), source.entries(), object);
            return ElfObject.exportingOnly(Set.copyOf(source.entries()), Files.readAllBytes(object));
        });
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
