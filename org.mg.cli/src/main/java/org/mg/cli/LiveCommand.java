package org.mg.cli;

import com.google.common.collect.Streams;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.debug.live.LiveWorker;
import picocli.CommandLine.Command;

/** The child process in which the language server runs a program for its live values. */
@Command(name = "live", hidden = true)
final class LiveCommand implements Subcommand {
    private final Console console;

    LiveCommand(Console console) {
        this.console = console;
    }

    /** With this JVM's own flags, but tuned for compiling. */
    static List<String> commandLine() {

        return Streams.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin", "java")
                                .toString()),
                        ManagementFactory.getRuntimeMXBean().getInputArguments().stream(),
                        Stream.of(
                                "-XX:TieredStopAtLevel=1",
                                "--enable-native-access=ALL-UNNAMED",
                                "-Xms256m",
                                "-Xmx2g",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Mgc.class.getName(),
                                "live"))
                .toList();
    }

    /** Each edit makes another library, so none goes into the cache. */
    @Override
    public int run() {
        LiveWorker.serve(
                console.in(), console.out(), TracedRun.checker(new LibraryBuilder(Optional.empty(), Optional.empty())));
        return Exit.OK;
    }
}
