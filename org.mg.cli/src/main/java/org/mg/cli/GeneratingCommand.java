package org.mg.cli;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options and the steps that all code-generating commands share. */
abstract class GeneratingCommand implements Subcommand {
    @Mixin
    CodeOptions code = new CodeOptions();

    @Option(names = "--time", description = "Show how long each stage takes.")
    boolean time;

    final Timings timings = new Timings();
    private final Mgc mgc;

    GeneratingCommand(Mgc mgc) {
        this.mgc = mgc;
    }

    /** With {@code --time}. */
    final void showTimings() {
        if (time) {
            timings.steps()
                    .forEach((step, duration) ->
                            console().err().printf(Locale.ROOT, "%-16s %8.1f ms%n", step, duration.toNanos() / 1e6));
        }
    }

    final Console console() {
        return mgc.console();
    }

    final Options options(Gpu gpu) {
        return code.options(gpu, mgc.debug);
    }

    final Options optionsForThisMachine() {
        Options options = options(Gpu.SM_80);
        if (code.platform != Platform.host()) {
            throw Exit.usage("this machine cannot run code for --target " + code.platform
                    + "; 'mgc build' makes an executable of it");
        }
        if (options.cpu().lanes() > Cpu.host().lanes()) {
            throw Exit.usage("this machine cannot run code for --cpu " + code.cpu);
        }
        return options;
    }

    /** Builds the library first, unless the cache has it. */
    final NativeLibrary load(LibrarySource source, boolean caches) {
        Optional<LibraryCache> cache =
                caches ? Optional.of(LibraryCache.ofUser(console().environment())) : Optional.empty();
        return timings.measure(
                "clang and lld", () -> new LibraryBuilder(cache, keepFolder()).with(source, NativeLibrary::new));
    }

    final Optional<Path> keepFolder() {
        return console().setting("MGC_KEEP").map(Path::of);
    }
}
