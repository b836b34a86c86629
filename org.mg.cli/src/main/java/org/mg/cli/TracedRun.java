package org.mg.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.mg.codegen.driver.Input;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.mlir.MlirFile;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.debug.run.Debuggee;
import org.mg.debug.run.Refusal;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.Purpose;
import org.mg.dsl.check.body.Tracer;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.TestProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Each;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

/** The arguments of a program that is debugged, or run for its live values: those of {@code mgc run} that make sense there. */
final class TracedRun {
    @Parameters(paramLabel = "NAME=VALUE")
    List<String> parameters = new ArrayList<>();

    @Option(names = "--threads")
    int threads;

    @Option(names = "--device")
    Runner.Device device = Runner.Device.CPU;

    /** The debugger stops at the first NaN anyway. */
    @Option(names = "--check-nan")
    boolean checksNan;

    @Mixin
    CodeOptions code = new CodeOptions();

    static Debuggee.Checker checker(LibraryBuilder builder) {
        return (file, arguments, test, report) -> {
            try {
                TracedRun run = new TracedRun();
                new CommandLine(run)
                        .setCaseInsensitiveEnumValuesAllowed(true)
                        .setOverwrittenOptionsAllowed(true)
                        .setExpandAtFiles(false)
                        .parseArgs(arguments.toArray(String[]::new));
                return run.check(file, test, report, builder);
            } catch (ParameterException usage) {
                throw new Refusal(String.valueOf(usage.getMessage()));
            } catch (Exit exit) {
                throw new Refusal((exit.getMessage() + "\n" + exit.details()).strip());
            }
        };
    }

    private Debuggee check(SourceFile file, OptionalInt test, Consumer<String> report, LibraryBuilder builder) {
        if (device != Runner.Device.CPU) {
            throw Exit.usage("the debugger runs programs on the CPU, so it takes no --device");
        } else if (MlirFile.isMlir(file)) {
            throw Exit.usage("the debugger runs only .mg files");
        }
        GivenParameters given = GivenParameters.parse(parameters);
        Tracer tracer = new Tracer();
        CheckedProgram whole = FrontEnd.get()
                .checkForTracing(
                        FrontEnd.get().parse(file),
                        given.texts(),
                        test.isPresent() ? Purpose.TESTING : Purpose.COMPILING,
                        tracer);
        Input checked = code.inPrecision(new Input.Source(whole));
        Each.concat(checked.errors(), checked.doubts())
                .forEach(diagnostic -> report.accept(new DiagnosticText(diagnostic, false).render()));
        if (checked.hasErrors()) {
            Diagnostic first = checked.errors().getFirst();
            throw Exit.usage(first.span().file().name() + ":" + first.span().line() + ": " + first.message());
        }
        CheckedProgram program = whole.with(checked.precision());
        if (test.isPresent()) {
            program = TestProgram.of(program, TestCommand.at(program, test.orElseThrow()));
        }
        return new Debuggee(
                program,
                tracer.sites(),
                code.options(Gpu.SM_80, false),
                builder,
                given.numbers(program.parameters()),
                Math.max(0, threads));
    }
}
