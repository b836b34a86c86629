package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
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

    @Option(names = "--line", paramLabel = "N", description = "Run only the test that holds this line.")
    @Nullable
    Integer line;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), or json: a line for each test.")
    Format format = Format.TEXT;

    enum Format {
        TEXT,
        JSON
    }

    /** A line of the JSON output. */
    private record Result(String path, int line, String name, boolean passed, String message, String output) {}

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
            if (format == Format.TEXT) {
                console().print(passed + " passed, " + failed + " failed\n");
            }
            showTimings();
            return status;
        }
    }

    static List<CheckedProgram.Test> at(CheckedProgram program, int line) {
        return program.tests().stream()
                .filter(test -> test.span().line() <= line
                        && line <= program.file().lineOf(test.span().end()) + 1)
                .findAny()
                .map(List::of)
                .orElseThrow(
                        () -> Exit.usage("there is no test at " + program.file().name() + ":" + line));
    }

    /** An error in a test fails that test. One elsewhere fails them all, and counts even in a file without tests. */
    private void test(CheckedProgram program, Runner runner, Options options) {
        List<Diagnostic> errors = program.errors();
        console().report(errors);
        boolean isBroken = Each.any(
                errors, error -> !Each.any(program.tests(), test -> test.span().contains(error.span())));
        List<CheckedProgram.Test> sound = new ArrayList<>();
        for (CheckedProgram.Test test : line == null ? program.tests() : at(program, line)) {
            if (isBroken || Each.any(errors, error -> test.span().contains(error.span()))) {
                report(test, Optional.of("it does not compile"), "");
            } else {
                sound.add(test);
            }
        }
        failed += isBroken && program.tests().isEmpty() ? 1 : 0;
        if (!sound.isEmpty()) {
            Runner.Job job = runner.job(
                    runner.pipeline(code.inPrecision(new Input.Source(TestProgram.of(program, sound))), options));
            try (NativeLibrary library = load(job.library(), /* caches= */ true)) {
                for (int i = 0; i < sound.size(); i++) {
                    run(sound.get(i), i, library, job);
                }
            }
        }
    }

    private void run(CheckedProgram.Test test, int position, NativeLibrary library, Runner.Job job) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        NativeRuntime.Settings settings = new NativeRuntime.Settings(
                0,
                PrintFormat.PRETTY,
                test.span().file().directory(),
                format == Format.JSON ? output : console().out());
        Optional<String> failure = Optional.empty();
        try (NativeRuntime runtime = new NativeRuntime(library, settings)) {
            runtime.configure(Map.of(TestProgram.CHOICE.name(), (double) position));
            timings.measure("run", () -> job.start().accept(runtime));
        } catch (RunFailure e) {
            failure = Optional.of(String.valueOf(e.getMessage()));
        }
        report(test, failure, output.toString(UTF_8));
    }

    private void report(CheckedProgram.Test test, Optional<String> failure, String output) {
        passed += failure.isEmpty() ? 1 : 0;
        failed += failure.isEmpty() ? 0 : 1;
        Result result = new Result(
                test.span().file().name(),
                test.span().line(),
                test.name(),
                failure.isEmpty(),
                failure.orElse(""),
                output);
        console()
                .print(
                        switch (format) {
                            case JSON -> new Gson().toJson(result) + "\n";
                            case TEXT ->
                                (result.passed ? "ok    " : "FAIL  ")
                                        + Excerpt.printable(result.path + ":" + result.line + ": " + result.name)
                                        + "\n" + result.message.indent(6);
                        });
    }
}
