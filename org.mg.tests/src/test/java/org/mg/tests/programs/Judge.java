package org.mg.tests.programs;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Throwables;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Listings;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.driver.Timings;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.library.NativeLibrary;
import org.mg.tests.programs.Comparison.Leeway;
import org.mg.tests.programs.Verdict.Kind;

/** Checks a program, interprets it, compiles and runs it, and says whether all went as the language promises. */
final class Judge implements AutoCloseable {
    /**
     * That two dimensions agree. The counts in {@code reshape} and {@code unflatten} are polynomials that may be equal by
     * chance, and only a run sees what {@code load} reads.
     */
    private static final Pattern SHAPE_CHECK = Pattern.compile(
            "^mg\\.(?!reshape|unflatten|load)\\w+: .*(differ at runtime|wrong shape|does not fit|changes the shape|one element)");

    private final Folder folder;
    private final NativeLibrary runtimeAlone = Runs.build(LibrarySource.runtimeAlone());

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
        CheckedProgram checked = frontEnd.checkForCompiling(frontEnd.parse(folder.source(program.text())))
                .with(setup.map(Setup::precision).orElse(ElementType.F64));
        if (checked.hasErrors() || !program.markedLines().isEmpty()) {
            return onErrors(program, checked.errors());
        }
        Runs runs = new Runs(
                folder,
                runtimeAlone,
                program.settings(),
                setup.filter(chosen -> chosen.options().strictFp()).isPresent());
        RunOutput expected = runs.interpreted(checked);
        if (!program.text().contains("?")
                && SHAPE_CHECK.matcher(expected.failure()).find()) {
            return new Verdict(Kind.SHAPE_CHECK_FAILED, expected.failure());
        }
        if (program.isSound() && !expected.failure().isEmpty()) {
            return new Verdict(Kind.SOUND_PROGRAM_FAILED, expected.failure());
        }
        if (expected.failure().startsWith(Tripwires.ENDLESS)) {
            return Verdict.of(Kind.ENDLESS);
        }
        return setup.map(chosen -> compare(checked, chosen.comparable(expected), chosen, runs))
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

    private Verdict compare(CheckedProgram checked, RunOutput expected, Setup setup, Runs runs) {
        List<RunOutput> outputs = runs.compiled(pipeline(checked, setup), setup);
        RunOutput actual = outputs.getFirst();
        if (!actual.equals(outputs.getLast())) {
            return new Verdict(Kind.DIFFERENCE, "the number of threads changes the bits");
        }
        if (setup.options().passes().checksNan()
                && actual.failure().startsWith("mg.nan")
                && mayMakeNan(checked, actual, runs)) {
            return Verdict.of(Kind.NAN_FOUND);
        }
        boolean strictFp = runs.strictFp();
        Comparison comparison = new Comparison(
                expected,
                Tolerance.of(checked.precision()),
                Jitter.isExact(checked, strictFp) ? Leeway.NONE : strictFp ? Leeway.ROUNDING : Leeway.REORDERED_SUMS,
                variant -> setup.comparable(runs.interpreted(Jitter.of(checked, strictFp, variant))));
        return comparison.with(setup.comparable(actual));
    }

    /** The interpreter has derivatives of its own, so it cannot speak for the steps of a backward pass. */
    private static boolean mayMakeNan(CheckedProgram checked, RunOutput stopped, Runs runs) {
        return stopped.failure().contains("in the gradient")
                || runs.interpreted(Tripwires.againstNan(checked)).failure().startsWith(Tripwires.NAN);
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

    @Override
    public void close() {
        runtimeAlone.close();
    }
}
