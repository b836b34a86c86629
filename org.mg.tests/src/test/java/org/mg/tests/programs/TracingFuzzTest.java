package org.mg.tests.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.mg.codegen.driver.Options;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Gpu;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.debug.run.Debuggee;
import org.mg.debug.run.Debugger;
import org.mg.debug.run.Frame;
import org.mg.debug.run.Stop;
import org.mg.debug.values.Shown;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.check.Purpose;
import org.mg.dsl.check.body.Tracer;
import org.mg.dsl.check.scope.Binding;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.RunFailure;
import org.mg.tests.support.Run;

/** Steps through random programs. A debugger must change no result, and a name must keep its value while it is in sight. */
@Tag("slow")
class TracingFuzzTest {
    private static final int MOST_STOPS = 300;

    static LongStream seeds() {
        long first = Long.getLong("mg.fuzz.seed", 0);
        return LongStream.range(first, first + Long.getLong("mg.fuzz.seconds", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void steppingChangesNothing(long seed) {
        RandomProgram random = LongStream.iterate(seed * 1000, next -> next + 1)
                .mapToObj(RandomProgram::of)
                .filter(program -> program.isSound() && program.markedLines().isEmpty())
                .findFirst()
                .orElseThrow();
        Folder folder = Folder.create(Path.of("target", "fuzz-tracing"));
        SourceFile file = folder.source(random.text());
        Tracer tracer = new Tracer();
        CheckedProgram program =
                FrontEnd.get().checkForTracing(FrontEnd.get().parse(file), Map.of(), Purpose.COMPILING, tracer);
        assertThat(program.errors()).isEqualTo(FrontEnd.get().check(file).errors());
        assumeFalse(program.hasErrors());
        // With sums in one order, no result depends on what is fused.
        Options options = new Options(1, true, true, true, true, Cpu.host(), Gpu.SM_80);
        Stepper stepper = new Stepper(new Debuggee(
                program, tracer.sites(), options, new LibraryBuilder(Optional.empty(), Optional.empty()), Map.of(), 0));
        ByteArrayOutputStream out = new ByteArrayOutputStream();

        boolean fails =
                catchThrowableOfType(RunFailure.class, () -> stepper.debugger.run(out, Optional.empty(), true)) != null;

        Run plain = Run.with(
                Map.of(), true, "run", folder.write("program.mg", random.text()), "--strict-fp", "-O1", "--no-cache");
        assertThat(stepper.stops).isPositive();
        assertThat(fails).isEqualTo(plain.status() != 0);
        assertThat(out.toString(UTF_8)).as(random.text()).isEqualTo(plain.out());
    }

    private static final class Stepper implements Debugger.Listener {
        final Debugger debugger;
        final Map<Frame, Map<Binding, Shown>> before = new HashMap<>();
        final IdentityHashMap<Shown, String> summaries = new IdentityHashMap<>();
        int stops;

        Stepper(Debuggee debuggee) {
            debugger = new Debugger(debuggee, this);
            debugger.stopAt(false, false);
        }

        @Override
        public void stopped(Stop stop) {
            for (Frame frame : stop.frames()) {
                assertThat(frame.title()).isNotEmpty();
                Map<String, Shown> names = frame.names();
                Map<Binding, Shown> now = Maps.toMap(
                        frame.site().visible(),
                        binding -> names.get(binding.name().text()));
                now.values().forEach(value -> summaries.put(value, summary(value)));
                Map<Binding, Shown> earlier = requireNonNullElse(before.put(frame, now), Map.of());
                Sets.intersection(now.keySet(), earlier.keySet()).stream()
                        .filter(binding -> !frame.site().news().bindings().contains(binding))
                        .forEach(binding -> assertThat(summaries.get(now.get(binding)))
                                .as(
                                        "%s at %s",
                                        binding.name().text(), frame.site().span())
                                .isEqualTo(summaries.get(earlier.get(binding))));
            }
            stop.unnamed().values().forEach(Stepper::summary);
            debugger.resume(++stops < MOST_STOPS ? Debugger.Motion.STEP_IN : Debugger.Motion.CONTINUE)
                    .run();
        }

        private static String summary(Shown value) {
            return value instanceof Shown.Fields(var fields)
                    ? Maps.transformValues(fields, Stepper::summary).toString()
                    : value.summary();
        }

        @Override
        public void logged(String message) {}
    }
}
