package org.mg.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.backend.host.CHeader;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "lib",
        description = "Build a C and C++ library of a file's typed defs.",
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc lib ops.mg && g++ app.cpp ops.o     app.cpp includes ops.h",
            "  mgc lib ops.mg --shared -o build        build/libops.so"
        })
final class LibCommand extends CompilingCommand {
    @Option(
            names = "--shared",
            description =
                    "Write libSTEM.so instead of STEM.o, beside STEM.h. For Windows and macOS a library is always shared.")
    boolean shared;

    @Option(names = "-o", paramLabel = "DIR", description = "The folder to write to (default: the current one).")
    Path folder = Path.of(".");

    LibCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void execute() {
        Options options = options(Gpu.SM_80);
        Input program = checkAndWarn();
        if (program.exports().isEmpty()) {
            throw Exit.usage(file + " has no def with a type for every parameter, so a library of it would be empty");
        }
        String stem = program.file().stem();
        Path header = folder.resolve(stem + ".h");
        requireNotAnInput(header);
        if (isWrittenByHand(header)) {
            throw Exit.usage(
                    "cannot write " + header + ": mgc did not generate it; move it, or choose a folder with -o");
        }
        Pipeline pipeline = new Pipeline(program, Entries.DEFS, options, timings);
        keepStages(pipeline, Stage.MG, Stage.STRUCTURED, Stage.LOOPS);
        LibrarySource source = pipeline.libraries().cpu();
        LibraryBuilder builder = new LibraryBuilder(Optional.empty(), keepFolder());
        Map<String, byte[]> files = timings.measure(
                "clang and lld",
                () -> shared || code.platform.os() != Platform.Os.LINUX
                        ? builder.shared(source, stem)
                        : Map.of(stem + ".o", builder.object(source)));
        createFolder(folder);
        files.forEach((name, content) -> write(folder.resolve(name), content));
        write(
                header,
                CHeader.of(program.file(), program.exports(), program.precision())
                        .getBytes(UTF_8));
        console()
                .print("wrote "
                        + files.keySet().stream()
                                .map(name -> folder.resolve(name).toString())
                                .collect(joining(", ")) + " and " + header + "\n");
    }

    private static boolean isWrittenByHand(Path header) {
        try {
            String text = Files.isRegularFile(header) ? Files.readString(header, ISO_8859_1) : "";
            return !text.isBlank() && !text.contains(CHeader.MARK);
        } catch (IOException e) {
            throw Exit.cannotWrite(header, e);
        }
    }
}
