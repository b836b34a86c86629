package org.mg.tests.programs;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.program.CheckedProgram;
import org.mg.interpreter.Interpreter;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import org.mg.simulator.Simulator;

/** Runs one program, with its params set, on any device. */
record Runs(Folder folder, NativeLibrary runtimeAlone, Map<String, Double> settings, boolean strictFp) {
    static NativeLibrary build(LibrarySource source) {
        return new LibraryBuilder(Optional.empty(), Optional.empty()).with(source, NativeLibrary::new);
    }

    RunOutput interpreted(CheckedProgram program) {
        return run(
                runtimeAlone, 1, runtime -> Interpreter.run(Tripwires.againstEndlessLoops(program), runtime, strictFp));
    }

    /** In the simulator, or on the CPU with one thread and then with several. */
    List<RunOutput> compiled(Pipeline pipeline, Setup setup) {
        if (setup.placement() != Placement.CPU) {
            try (NativeLibrary library = build(pipeline.libraries().gpu(setup.placement()));
                    Simulator simulator = new Simulator()) {
                RunOutput output = run(library, 1, runtime -> runtime.runProgram(simulator));
                checkState(simulator.liveAllocations() == 0, "memory is left on the device");
                return List.of(output);
            }
        }
        try (NativeLibrary library = build(pipeline.libraries().cpu())) {
            return List.of(
                    run(library, 1, NativeRuntime::runProgram),
                    run(library, setup.threads(), NativeRuntime::runProgram));
        }
    }

    private RunOutput run(NativeLibrary library, int threads, Consumer<NativeRuntime> action) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (NativeRuntime runtime =
                new NativeRuntime(library, new NativeRuntime.Settings(threads, PrintFormat.JSON, folder.path(), out))) {
            runtime.configure(settings);
            action.accept(runtime);
            return new RunOutput(out.toString(UTF_8), "");
        } catch (RunFailure failure) {
            return new RunOutput(out.toString(UTF_8), failure.getMessage());
        }
    }
}
