package org.mg.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Stage;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.util.Permissions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "build",
        description = "Build an executable that needs no Java.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc build model.mg                        # writes ./model",
            "  mgc build model.mg --cpu x86-64 -o train  # for any x86-64 CPU",
            "  mgc build model.mg --target x86_64-windows",
            "  mgc build model.mg --device cuda"
        },
        sortOptions = false)
final class BuildCommand extends CompilingCommand {
    @Parameters(
            index = "1..*",
            paramLabel = "NAME=VALUE",
            description = "Sets a string param. The executable takes the others itself.")
    List<String> parameters = new ArrayList<>();

    @Option(
            names = "-o",
            paramLabel = "EXE",
            description = "The file to write (default: the source's name without .mg, here).")
    @Nullable
    Path output;

    @Mixin
    TargetOptions target = new TargetOptions();

    BuildCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    GivenParameters given() {
        return GivenParameters.parse(parameters);
    }

    @Override
    void execute() {
        Options options = options(target.gpu());
        Input program = checkAndWarn();
        Path executable = output == null
                ? Path.of(code.platform.os().executableName(program.file().stem()))
                : output;
        requireNotAnInput(executable);
        given().numbers(program.parameters()).keySet().stream().findFirst().ifPresent(name -> {
            throw Exit.usage(
                    "only a string parameter is set when building; give " + name + "=... to " + executable + " itself");
        });
        if (target.isCuda() && code.platform.os() != Platform.Os.LINUX) {
            throw Exit.usage("--device cuda is only for Linux, not for " + code.platform);
        }
        Pipeline pipeline = new Pipeline(program, Entries.TOP_LEVEL, options, timings);
        keepStages(pipeline, Stage.MG, target.isCuda() ? Stage.GPU : Stage.LOOPS);
        LibrarySource source = target.isCuda()
                ? pipeline.libraries().gpuExecutable()
                : pipeline.libraries().cpuExecutable();

        write(
                executable,
                timings.measure(
                        "clang and lld", () -> new LibraryBuilder(Optional.empty(), keepFolder()).executable(source)));
        if (Files.isRegularFile(executable)) {
            allowRunning(executable);
            console().print("wrote " + executable + "\n");
        }
    }

    private static void allowRunning(Path executable) {
        try {
            Permissions.allowRunning(executable);
        } catch (IOException e) {
            throw Exit.cannotWrite(executable, e);
        }
    }
}
