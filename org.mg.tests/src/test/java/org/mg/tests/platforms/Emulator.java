package org.mg.tests.platforms;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;
import org.mg.tests.gpucheck.Outcome;
import org.mg.tests.support.Run;

/** Runs another platform's executables on x86-64 Linux. */
enum Emulator {
    QEMU("aarch64-linux", "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu"),
    WINE("x86_64-windows", "wine");

    private final String target;
    private final ImmutableList<String> command;

    Emulator(String target, String... command) {
        this.target = target;
        this.command = ImmutableList.copyOf(command);
    }

    /** Builds the program for its platform, and runs that in the program's folder. */
    Outcome run(Path program, Path executable, String... flags) throws IOException, InterruptedException {
        Run.build(Stream.concat(Stream.of(program, "--target", target, "-o", executable), Stream.of(flags))
                        .toArray())
                .succeeded();
        return Outcome.ofProcess(
                program.resolveSibling(""),
                Map.of(
                        "MG_PRINT",
                        "json",
                        "WINEDEBUG",
                        "-all",
                        "WINEPREFIX",
                        Run.CHECKOUT.resolve("target/wine").toString()),
                Each.concat(command, List.of(executable.toString())));
    }
}
