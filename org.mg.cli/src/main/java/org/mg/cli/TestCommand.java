package org.mg.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.TestProgram;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.util.Each;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Run the tests in files, each on its own.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc test .                      # every .mg file below this folder",
            "  mgc test model.mg --device sim"
        },
        sortOptions = false)
final class TestCommand extends GeneratingCommand {
    @Parameters(paramLabel = "PATH", arity = "1..*", description = "Files, or folders to search for .mg files.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--device", paramLabel = "DEVICE", description = Runner.DEVICES)
    Runner.Device device = Runner.Device.CPU;

    private int passed;
    private int failed;

    TestCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    public int run() {
        Options options = optionsForThisMachine();
        try (Runner runner = new Runner(device, timings)) {
            int status = new SourceFiles(console()).visit(paths, file -> {
                test(FrontEnd.get().checkWithTests(FrontEnd.get().parse(file)), runner, options);
                return failed == 0 ? Exit.OK : Exit.FAILED_TESTS;
            });
            console().print(passed + " passed, " + failed + " failed\n");
            showTimings();
            return status;
        }
    }

    /** An error in a test fails that test. One elsewhere fails them all, and counts even in a file without tests. */
    private void test(CheckedProgram program, Runner runner, Options options) {
        List<Diagnostic> errors = program.errors();
        console().report(errors);
        boolean isBroken = Each.any(
                errors, error -> !Each.any(program.tests(), test -> test.span().contains(error.span())));
        List<CheckedProgram.Test> sound = new ArrayList<>();
        for (CheckedProgram.Test test : program.tests()) {
            if (isBroken || Each.any(errors, error -> test.span().contains(error.span()))) {
                fail(test, "it does not compile");
            } else {
                sound.add(test);
            }
        }
        failed += isBroken && program.tests().isEmpty() ? 1 : 0;
        if (!sound.isEmpty()) {
            Runner.Job job = runner.job(
                    runner.pipeline(code.inPrecision(new Input.Source(TestProgram.of(program, sound))), options));
            try (NativeLibrary library = withLibrary(job.library(), true, NativeLibrary::new)) {
                for (int i = 0; i < sound.size(); i++) {
                    run(sound.get(i), i, library, job);
                }
            }
        }
    }

    private void run(CheckedProgram.Test test, int position, NativeLibrary library, Runner.Job job) {
        NativeRuntime.Settings settings = new NativeRuntime.Settings(
                0, PrintFormat.PRETTY, test.span().file().directory(), console().out());
        try (NativeRuntime runtime = new NativeRuntime(library, settings)) {
            runtime.configure(Map.of(TestProgram.CHOICE.name(), (double) position));
            timings.measure("run", () -> job.start().accept(runtime));
            passed++;
            report("ok  ", test);
        } catch (RunFailure failure) {
            fail(test, String.valueOf(failure.getMessage()));
        }
    }

    private void fail(CheckedProgram.Test test, String reason) {
        failed++;
        report("FAIL", test);
        console().print(reason.indent(6));
    }

    private void report(String outcome, CheckedProgram.Test test) {
        console()
                .print(outcome + "  "
                        + Excerpt.printable(
                                test.span().file().name() + ":" + test.span().line() + ": " + test.name()) + "\n");
    }
}
