package org.mg.codegen.toolchain;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Gets a shared library for a source, from the cache or from LLVM.
 *
 * @param keep a folder in which to build, and to leave the intermediate files
 */
public record LibraryBuilder(Optional<LibraryCache> cache, Optional<Path> keep) {
    /** Gives what {@code use} makes of the library's file, which may be gone afterwards. */
    public <T> T with(LibrarySource source, Function<Path, T> use) {
        String fingerprint = cache.isPresent() ? source.fingerprint() : "";
        Optional<Path> cached =
                keep.isPresent() ? Optional.empty() : cache.flatMap(libraries -> libraries.find(fingerprint));
        if (cached.isPresent()) {
            return use.apply(cached.get());
        }
        return inFolder(folder -> {
            Path library = source.build(Llvm.installed(), folder);
            cache.ifPresent(libraries -> libraries.store(fingerprint, library));
            return use.apply(library);
        });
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

    private interface Work<T> {
        T in(Path folder) throws IOException;
    }

    private <T> T inFolder(Work<T> work) {
        try {
            Path folder = keep.isPresent() ? Files.createDirectories(keep.get()) : Files.createTempDirectory("mgc");
            try {
                return work.in(folder);
            } finally {
                if (keep.isEmpty()) {
                    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
                }
            }
        } catch (IOException e) {
            throw new ToolchainException(
                    "cannot build in " + keep.map(Path::toString).orElse(System.getProperty("java.io.tmpdir")), e);
        }
    }
}
