package org.mg.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.Options;
import org.mg.codegen.Pipeline;
import org.mg.codegen.Timings;
import org.mg.codegen.cpu.CpuKernels;
import org.mg.codegen.gpu.PlainKernels;
import org.mg.codegen.host.HostProgram;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Routine;
import org.mg.codegen.loops.Statuses;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Unit;
import org.mg.codegen.loops.Val;
import org.mg.codegen.math.MathLibrary;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.runtime.NativeLibrary;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;

/** Builds and runs code in ways that the command line does not offer. */
final class Direct {
    private static final long GPU_THREADS = 7;

    private Direct() {}

    static Pipeline pipeline(String source, Options options) {
        return new Pipeline(
                FrontEnd.get().check(SourceFile.of(Path.of("test.mg"), source)),
                Pipeline.Entries.TOP_LEVEL,
                options,
                new Timings());
    }

    static Run run(LibrarySource source) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        run(source, out);
        return new Run(0, out.toString(UTF_8), "");
    }

    static void run(LibrarySource source, OutputStream out) {
        try (NativeLibrary library =
                        new LibraryBuilder(Optional.empty(), Optional.empty()).with(source, NativeLibrary::new);
                NativeRuntime runtime =
                        new NativeRuntime(library, new NativeRuntime.Settings(0, PrintFormat.JSON, Path.of(""), out))) {
            runtime.runProgram();
        }
    }

    /** The code that PTX is made from, with a grid's threads run one after another, last first. */
    static LibrarySource gpuKernelsOnTheCpu(String source) {
        Options options = Options.defaults();
        Unit unit = new Unit();
        MathLibrary math = new MathLibrary(unit, options.cpu());
        HostProgram.emit(pipeline(source, options).structured(options.gpu()), "test", unit, (name, form, comment) -> {
            Code code = new Code();
            code.parameter("context", Type.POINTER);
            List<Val> arguments = CpuKernels.unpack(code, code.parameter("arguments", Type.POINTER), form.parameters());
            Frame frame = new Frame(code, math, arguments, Val.nullPointer());
            code.loop(
                    Val.of(GPU_THREADS),
                    i -> PlainKernels.share(
                            frame,
                            form.stages().getFirst(),
                            code.sub(Val.of(GPU_THREADS - 1), i),
                            Val.of(GPU_THREADS)));
            code.ret(Statuses.OK);
            unit.add(code.finish(name, Routine.Role.KERNEL, Type.I32, comment));
        });
        return LibrarySource.of(unit, options.cpu(), 1, true);
    }
}
