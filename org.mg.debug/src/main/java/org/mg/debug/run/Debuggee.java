package org.mg.debug.run;

import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.dsl.check.body.Site;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Step;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.util.Reach;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.library.NativeLibrary;

/**
 * A program with probes, and how it is to be compiled and run.
 *
 * @param sites by their probes' numbers
 * @param params the values of those that are set
 */
public record Debuggee(
        CheckedProgram program,
        List<Site> sites,
        Options options,
        LibraryBuilder builder,
        Map<String, Double> params,
        int threads) {
    public interface Checker {
        /**
         * Checks a program as {@code mgc run} would, with these arguments.
         *
         * @param test the line of the test that is to run in place of the top level
         * @param report is given the text of the errors and the warnings
         */
        Debuggee check(SourceFile file, List<String> arguments, OptionalInt test, Consumer<String> report);
    }

    public NativeLibrary compile(boolean checksNan) {
        Pipeline pipeline =
                new Pipeline(program, Entries.TOP_LEVEL, options.mappingTables().checkingNan(checksNan));
        return builder.with(pipeline.libraries().traced(), NativeLibrary::new);
    }

    public NativeRuntime open(NativeLibrary library, OutputStream out, Optional<Path> feed) {
        NativeRuntime runtime = new NativeRuntime(
                library,
                new NativeRuntime.Settings(
                        threads, PrintFormat.ABRIDGED, program.file().directory(), out));
        runtime.configure(params);
        feed.ifPresent(runtime::feed);
        return runtime;
    }

    /** Each step of the top level, and of the defs that it may call. */
    void walk(Consumer<Step> visitor) {
        Reach.walk(
                List.of(program.main()),
                new HashSet<Definition>()::add,
                (definition, visit) -> Step.walk(definition.body(), step -> {
                    visitor.accept(step);
                    if (step instanceof Step.Call call) {
                        visit.accept(call.callee());
                    }
                }));
    }

    /** Those that are in the compiled code. */
    Set<Site> reachableSites() {
        Set<Site> reachable = new HashSet<>();
        walk(step -> {
            if (step instanceof Step.Print print && print.items().getFirst() instanceof Printed.Probe(int site)) {
                reachable.add(sites.get(site));
            }
        });
        return reachable;
    }
}
