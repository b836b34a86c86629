package org.mg.cli;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.errorprone.annotations.FormatMethod;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.mg.codegen.backend.host.CNames;
import org.mg.codegen.driver.Entries;
import org.mg.codegen.driver.Input;
import org.mg.codegen.driver.Options;
import org.mg.codegen.driver.Pipeline;
import org.mg.codegen.passes.OperationCount;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;
import org.mg.runtime.DefTimer;
import org.mg.runtime.library.NativeLibrary;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "bench",
        description = "Time a typed def on random arguments.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  mgc bench model.mg layer --size n=256 --size k=64 --size m=32",
            "  mgc bench model.mg layer --size x=256x64 --size w=64x32 --no-fuse"
        },
        sortOptions = false)
final class BenchCommand extends CompilingCommand {
    private static final Duration DURATION = Duration.ofSeconds(1);

    @Parameters(index = "1", paramLabel = "DEF", description = "The def's name.")
    String name = "";

    @Option(
            names = "--size",
            paramLabel = "NAME=SIZE",
            description =
                    "A dimension, as n=1024, or the whole shape of a parameter or a field, as a=64x32 or p.w=64x32. Repeat it for each.")
    Map<String, String> sizes = new LinkedHashMap<>();

    BenchCommand(Mgc mgc) {
        super(mgc);
    }

    @Override
    void execute() {
        Options options = optionsForThisMachine();
        Input program = checkAndWarn();
        Signature def = program.exports().stream()
                .filter(export -> export.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Exit.usage(file + " has no def '" + name + "' with a type for every parameter"));
        int tensors = def.inputs().size() + def.outputs().size();
        if (tensors > DefTimer.MAX_TENSORS) {
            throw Exit.usage(name + " takes and returns " + tensors + " tensors; bench can pass at most "
                    + DefTimer.MAX_TENSORS);
        }
        Map<Symbol, Dim> bindings = GivenSizes.bind(def, sizes);
        List<Shape> shapes = GivenSizes.shapes(def, bindings);
        Pipeline pipeline = new Pipeline(program, Entries.def(name), options, timings);
        DefTimer.Timing timing;
        try (NativeLibrary library = load(pipeline.libraries().cpu(), /* caches= */ true)) {
            timing = new DefTimer(library, CNames.of(program.file(), List.of(def)), def, program.precision())
                    .time(shapes, DURATION);
        }
        OptionalDouble operations = OperationCount.of(
                pipeline.structured(options.cpu()).exports().getFirst().function(),
                Each.map(def.sizes(), symbol -> Dim.of(symbol).substitute(bindings)));
        report(shapes, timing, operations);
    }

    private void report(List<Shape> shapes, DefTimer.Timing timing, OptionalDouble operations) {
        ImmutableDoubleArray seconds = timing.seconds();
        double median = seconds.get(seconds.length() / 2);
        console().print(name + "(" + String.join(", ", Each.map(shapes, Shape::toString)) + ")\n");
        line(
                "time     %.4g ms (median of %d calls; best %.4g ms)",
                median * 1e3, seconds.length(), seconds.get(0) * 1e3);
        operations.ifPresentOrElse(
                count -> line("GFLOP/s  %.3g (%,.0f operations)", count / median / 1e9, count),
                () -> console().print("GFLOP/s  unknown: the work does not follow from the sizes alone\n"));
        line("GB/s     %.3g (%,.0f bytes of arguments and results)", timing.bytes() / median / 1e9, timing.bytes());
    }

    @FormatMethod
    private void line(String format, Object... values) {
        console().print(String.format(Locale.ROOT, format, values) + "\n");
    }
}
