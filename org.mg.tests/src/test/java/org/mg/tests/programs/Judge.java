package org.mg.tests.programs;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.mg.codegen.backend.host.Placement;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.interpreter.Interpreter;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import org.mg.simulator.Simulator;
import org.mg.tests.programs.Comparison.Leeway;
import org.mg.tests.programs.Verdict.Kind;

/** Checks a program, interprets it, compiles and runs it, and says whether all went as the language promises. */
final class Judge implements AutoCloseable {
    /** That two dimensions agree. The counts in {@code reshape} are polynomials that may be equal by chance. */
    private static final Pattern SHAPE_CHECK = Pattern.compile(
            "^mg\\.(?!reshape)\\w+: .*(differ at runtime|wrong shape|does not fit|changes the shape|one element)");

    private final Folder folder;
    private final NativeLibrary runtimeAlone = build(LibrarySource.runtimeAlone());

    Judge(Folder folder) {
        this.folder = folder;
    }

    /** Without a setup, nothing is compiled. */
    Verdict on(RandomProgram program, Optional<Setup> setup) {
        // A fault in native code takes this process with it.
        folder.write("running.mg", setup.map(flags -> "# " + flags + "\n").orElse("") + program.text());
        try {
            return judge(program, setup);
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            return new Verdict(Kind.CRASH, Throwables.getStackTraceAsString(e));
        }
    }

    private Verdict judge(RandomProgram program, Optional<Setup> setup) {
        FrontEnd frontEnd = FrontEnd.get();
        CheckedProgram checked = frontEnd.checkForCompiling(frontEnd.parse(folder.source(program.text())));
        if (checked.hasErrors() || !program.markedLines().isEmpty()) {
            return onErrors(program, checked.errors());
        }
        RunOutput expected = interpret(
                checked, setup.filter(chosen -> chosen.options().strictFp()).isPresent());
        if (!program.text().contains("?")
                && SHAPE_CHECK.matcher(expected.failure()).find()) {
            return new Verdict(Kind.SHAPE_CHECK_FAILED, expected.failure());
        }
        if (program.isSound() && !expected.failure().isEmpty()) {
            return new Verdict(Kind.SOUND_PROGRAM_FAILED, expected.failure());
        }
        return setup.map(chosen -> compare(checked, chosen.comparable(expected), chosen))
                .orElse(Verdict.of(Kind.INTERPRETED));
    }

    private static Verdict onErrors(RandomProgram program, List<Diagnostic> all) {
        List<Diagnostic> errors = all.stream()
                .filter(error ->
                        error.problem() != Problem.GRADIENT || !error.message().contains("earlier iteration"))
                .toList();
        List<Integer> lines = errors.stream().map(error -> error.span().line()).toList();
        String detail = errors.stream()
                .map(error -> error.span() + ": " + error.message())
                .toList()
                .toString();
        if (!program.markedLines().isEmpty()) {
            return new Verdict(
                    lines.equals(program.markedLines()) ? Kind.PLANTED_ERROR_FOUND : Kind.PLANTED_ERROR_MISSED, detail);
        }
        return new Verdict(program.isSound() && !errors.isEmpty() ? Kind.SOUND_PROGRAM_FAILED : Kind.REFUSED, detail);
    }

    private Verdict compare(CheckedProgram checked, RunOutput expected, Setup setup) {
        boolean strictFp = setup.options().strictFp();
        Comparison comparison = new Comparison(
                expected,
                Jitter.isExact(checked, strictFp) ? Leeway.NONE : strictFp ? Leeway.ROUNDING : Leeway.REORDERED_SUMS,
                variant -> interpret(Jitter.of(checked, strictFp, variant), strictFp));
        Pipeline pipeline = pipeline(checked, setup);
        if (setup.placement() != Placement.CPU) {
            try (NativeLibrary library = build(pipeline.libraries().gpu(setup.placement()));
                    Simulator simulator = new Simulator()) {
                RunOutput actual = run(library, 1, runtime -> runtime.runProgram(simulator));
                checkState(simulator.liveAllocations() == 0, "memory is left on the device");
                return comparison.with(setup.comparable(actual));
            }
        }
        try (NativeLibrary library = build(pipeline.libraries().cpu())) {
            RunOutput alone = run(library, 1, NativeRuntime::runProgram);
            return run(library, setup.threads(), NativeRuntime::runProgram).equals(alone)
                    ? comparison.with(setup.comparable(alone))
                    : new Verdict(Kind.DIFFERENCE, "the number of threads changes the bits");
        }
    }

    private Pipeline pipeline(CheckedProgram checked, Setup setup) {
        Pipeline direct = new Pipeline(checked, Entries.TOP_LEVEL, setup.options());
        if (setup.detour().isEmpty()) {
            return direct;
        }
        String text = new Listings(direct, true).text(setup.detour().get());
        MlirFile read = MlirFile.read(
                SourceFile.of(folder.path().resolve("program.mlir"), text),
                setup.options().strictFp());
        checkState(read.diagnostics().isEmpty(), "its MLIR draws %s", read.diagnostics());
        checkState(read.text(true).equals(text), "its MLIR prints differently once read");
        return new Pipeline(new Input.Mlir(read), Entries.TOP_LEVEL, setup.options(), new Timings());
    }

    private RunOutput interpret(CheckedProgram program, boolean strictFp) {
        return run(runtimeAlone, 1, runtime -> Interpreter.run(program, runtime, strictFp));
    }

    private RunOutput run(NativeLibrary library, int threads, Consumer<NativeRuntime> action) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (NativeRuntime runtime =
                new NativeRuntime(library, new NativeRuntime.Settings(threads, PrintFormat.JSON, folder.path(), out))) {
            action.accept(runtime);
            return new RunOutput(out.toString(UTF_8), "");
        } catch (RunFailure failure) {
            return new RunOutput(out.toString(UTF_8), failure.getMessage());
        }
    }

    private static NativeLibrary build(LibrarySource source) {
        return new LibraryBuilder(Optional.empty(), Optional.empty()).with(source, NativeLibrary::new);
    }

    @Override
    public void close() {
        runtimeAlone.close();
    }
}
