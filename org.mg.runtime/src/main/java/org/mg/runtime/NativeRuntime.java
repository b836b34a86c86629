package org.mg.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.backend.host.HostProgram;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.library.NativeLibrary;

/**
 * One context of the C runtime in a library. It runs that library's program, and does the interpreter's printing and
 * file access too, so that both devices agree to the byte. Output that cannot be written ends in an
 * {@link UncheckedIOException}.
 */
public final class NativeRuntime implements Host, AutoCloseable {
    /**
     * How a program is run.
     *
     * @param threads 0 for as many as the process may use
     * @param directory what relative data paths start from
     */
    public record Settings(int threads, PrintFormat format, Path directory, OutputStream out) {}

    private final NativeLibrary library;
    private final OutputStream out;
    private final Arena memory = Arena.ofConfined();
    private final long context;
    private Map<String, Double> values = Map.of();
    private @Nullable IOException outputFailure;
    private @Nullable DeviceDriver driver;
    private @Nullable Observation observation;

    public NativeRuntime(NativeLibrary library, Settings settings) {
        this.library = library;
        this.out = settings.out;
        String directory = settings.directory.toString();
        this.context = library.call(
                "mgrt_open",
                settings.threads,
                settings.format.code(),
                upcall(this, "write", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG)),
                directory.isEmpty() ? 0 : text(memory, directory));
        if (context == 0) {
            throw new RunFailure("mg.alloc: not enough memory");
        }
    }

    /** The address at which C can call a method. */
    private long upcall(Object receiver, String method, FunctionDescriptor type) {
        try {
            return Linker.nativeLinker()
                    .upcallStub(MethodHandles.lookup().bind(receiver, method, type.toMethodType()), type, memory)
                    .address();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(method + " is missing", e);
        }
    }

    /** The limit is the most bytes that the program's tensors may take, or 0 for none. */
    public void observe(Observer observer, long memoryLimit) {
        observation = new Observation(observer, this::message, memory);
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
        library.call("mgrt_observe", context, upcall(observation, "tell", type), memoryLimit);
    }

    /** The runs to come leave their pictures' data in this folder. */
    public void feed(Path folder) {
        library.call("mgrt_feed", context, text(memory, folder.toString()));
    }

    /** Shows the pictures that have grown point by point. */
    public void finishPictures() {
        require(library.call("mgrt_finish_pictures", context));
    }

    /** Called from C, where an exception would end the process. */
    int write(long bytes, long count) {
        try {
            out.write(MemorySegment.ofAddress(bytes).reinterpret(count).toArray(JAVA_BYTE));
            out.flush();
            return 0;
        } catch (IOException e) {
            outputFailure = e;
            return 1;
        }
    }

    /** The most threads that a kernel gets, given the settings, {@code MG_THREADS} and the CPUs that we may use. */
    public long threadLimit() {
        return library.call("mgrt_thread_limit", context);
    }

    public void runProgram() {
        require(library.call(HostProgram.MAIN, context));
    }

    /** Runs a program that was compiled for it, and gives the nanoseconds of each line, from 1. */
    public long[] profileProgram(int lines) {
        MemorySegment totals = memory.allocate(JAVA_LONG, lines + 1L);
        library.call("mgrt_profile_into", totals.address());
        runProgram();
        library.call("mgrt_enter_line", 0);
        return totals.toArray(JAVA_LONG);
    }

    /** Runs a GPU program. However that ends, it leaves no memory on the device. */
    public void runProgram(GpuDevice device) {
        driver = new DeviceDriver(device);
        require(library.call("mgrt_attach", context, driver.allocateIn(memory)));
        long freed;
        try {
            runProgram();
        } finally {
            freed = library.call("mgrt_detach", context);
        }
        require(freed);
    }

    /** Sets {@code param}s for the runs to come. */
    public void configure(Map<String, Double> settings) {
        values = Map.copyOf(settings);
        LongStream.Builder words = LongStream.builder();
        settings.forEach((name, value) -> words.add(text(memory, name)).add(Double.doubleToRawLongBits(value)));
        library.call(
                "mgrt_configure",
                context,
                memory.allocateFrom(JAVA_LONG, words.add(0).add(0).build().toArray())
                        .address());
    }

    @Override
    public double setting(Parameter parameter) {
        return values.getOrDefault(parameter.name(), Parameter.number(parameter.preset()));
    }

    @Override
    public void print(List<Printed> items, List<Array> tensors) {
        try (Arena call = Arena.ofConfined()) {
            require(library.call("mgrt_print", context, NativeItems.allocate(call, items, tensors), items.size()));
        }
    }

    @Override
    public void require(Template message, List<Array> tensors) {
        try (Arena call = Arena.ofConfined()) {
            require(library.call(
                    "mgrt_assert",
                    context,
                    text(call, message.encoded()),
                    NativeItems.allocate(call, Each.map(tensors, _ -> new Printed.Tensor()), tensors)));
        }
    }

    @Override
    public void requireWhole(Array values, long low, long high, String headline, String site) {
        try (Arena call = Arena.ofConfined()) {
            require(library.call(
                    "mgrt_check_whole",
                    context,
                    values.copyTo(call).address(),
                    values.element().bytes(),
                    values.data().length,
                    low,
                    high,
                    text(call, headline),
                    text(call, site)));
        }
    }

    @Override
    public Array load(ElementType element, String path, Optional<String> member, int rank, String site) {
        try (Arena call = Arena.ofConfined()) {
            MemorySegment sizes = call.allocate(JAVA_LONG, rank);
            long data = library.call(
                    "mgrt_load",
                    context,
                    element.bytes(),
                    text(call, path),
                    member.map(name -> text(call, name)).orElse(0L),
                    rank,
                    sizes.address(),
                    text(call, site));
            require(data == 0 ? 1 : 0);
            long[] shape = sizes.toArray(JAVA_LONG);
            MemorySegment loaded = MemorySegment.ofAddress(data).reinterpret(Array.count(shape) * element.bytes());
            double[] values = LongStream.range(0, Array.count(shape))
                    .mapToDouble(i -> Buffer.get(loaded, element, i))
                    .toArray();
            library.call("mgrt_release", context, data);
            return new Array(shape, values, element);
        }
    }

    @Override
    public void checkSave(String path, String site) {
        try (Arena call = Arena.ofConfined()) {
            require(library.call("mgrt_check_save", context, text(call, path), text(call, site)));
        }
    }

    @Override
    public void save(Printed value, Template path, List<Array> tensors, String site) {
        try (Arena call = Arena.ofConfined()) {
            require(library.call(
                    "mgrt_save",
                    context,
                    NativeItems.allocate(call, List.of(value, new Printed.Text(path)), tensors),
                    text(call, site)));
        }
    }

    private String message() {
        return NativeLibrary.string(library.call("mgrt_error", context));
    }

    private void require(long status) {
        if (observation != null && (int) status != 0) {
            observation.rethrow();
        }
        if (outputFailure != null) {
            throw new UncheckedIOException(outputFailure);
        }
        if ((int) status != 0) {
            throw driver == null ? new RunFailure(message()) : driver.explain(message());
        }
    }

    private static long text(Arena arena, String text) {
        return arena.allocateFrom(text).address();
    }

    @Override
    public void close() {
        if (observation != null) {
            observation.detachAll();
        }
        library.call("mgrt_close", context);
        memory.close();
    }
}
