package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mg.codegen.Options;
import org.mg.codegen.Pipeline;
import org.mg.codegen.Stage;
import org.mg.codegen.host.CHeader;
import org.mg.codegen.host.CNames;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.program.CheckedProgram;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "lib", description = "Build a C library of a file's typed defs.", sortOptions = false)
final class LibCommand extends CompilingCommand {
    @Option(names = "--shared", required = true, description = "Write libSTEM.so and STEM.h.")
    boolean shared;

    @Option(names = "-o", paramLabel = "DIR", description = "The folder to write to (default: the current one).")
    Path folder = Path.of(".");

    LibCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void execute() {
        Options options = options(Gpu.SM_80);
        CheckedProgram program = check();
        if (program.exports().isEmpty()) {
            throw Exit.usage(file + " has no def with a type for every parameter, so a library of it would be empty");
        }
        Pipeline pipeline = new Pipeline(program, Pipeline.Entries.DEFS, options, timings);
        keepStages(pipeline, Stage.MG, Stage.STRUCTURED, Stage.LOOPS);
        byte[] code = withLibrary(pipeline.library(), true, LibCommand::contentOf);

        String stem = program.file().stem();
        Path library = folder.resolve("lib" + stem + ".so");
        Path header = folder.resolve(stem + ".h");
        createFolder(folder);
        write(library, code);
        write(header, CHeader.of(program.exports(), new CNames(stem)).getBytes(UTF_8));
        console().print("wrote " + library + " and " + header + "\n");
    }

    private static byte[] contentOf(Path built) {
        try {
            return Files.readAllBytes(built);
        } catch (IOException e) {
            throw new ToolchainException("cannot read " + built, e);
        }
    }
}
