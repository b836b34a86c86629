package org.mg.runtime;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.mg.codegen.toolchain.Llvm;

/** Calls the C runtime's printing and data files without any generated code. */
final class RuntimeHarness implements AutoCloseable {
    /** In the order of {@code mgrt_format}. */
    enum Format {
        PRETTY,
        PRETTY_ABRIDGED,
        MEMREF,
        JSON
    }

    record Tensor(ImmutableLongArray shape, ImmutableDoubleArray values) {
        static Tensor vector(double... values) {
            return new Tensor(ImmutableLongArray.of(values.length), ImmutableDoubleArray.copyOf(values));
        }

        static Tensor counting(long... shape) {
            long elements = Arrays.stream(shape).reduce(1, (a, b) -> a * b);
            return vector(LongStream.range(0, elements).asDoubleStream().toArray())
                    .shaped(shape);
        }

        Tensor shaped(long... sizes) {
            return new Tensor(ImmutableLongArray.copyOf(sizes), values);
        }
    }

    static final String SITE = "test.mg:3:9";
    private static final SymbolLookup LIBRARY = link();

    private final Arena arena = Arena.ofConfined();
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final MemorySegment context;
    private boolean outputClosed;
    private int writes;

    RuntimeHarness(Format format, Path directory) {
        FunctionDescriptor type = FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_LONG);
        MethodHandle write;
        try {
            write = MethodHandles.lookup().bind(this, "write", type.toMethodType());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("no write method", e);
        }
        MemorySegment writer = Linker.nativeLinker().upcallStub(write, type, arena);
        long formatCode = List.of(Format.values()).indexOf(format);
        context = (MemorySegment) call("mgrt_open", ADDRESS, 1L, formatCode, writer, text(directory.toString()));
    }

    private static SymbolLookup link() {
        try (InputStream runtime = Llvm.class.getResourceAsStream("mgrt.o")) {
            Path folder = Files.createDirectories(Path.of("target", "runtime-harness"));
            Path object = Files.write(folder.resolve("mgrt.o"), runtime.readAllBytes());
            Path exports = Files.writeString(folder.resolve("exports"), "{ global: mgrt_*; local: *; };");
            Path library = folder.resolve("libmgrt.so").toAbsolutePath();
            Llvm.installed().link(List.of(object), exports, library);
            return SymbolLookup.libraryLookup(library, Arena.global());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    int write(MemorySegment bytes, long count) {
        writes++;
        output.writeBytes(bytes.reinterpret(count).toArray(JAVA_BYTE));
        return outputClosed ? 1 : 0;
    }

    void closeOutput() {
        outputClosed = true;
    }

    int writes() {
        return writes;
    }

    String output() {
        return output.toString(UTF_8);
    }

    /** Each item is a string or a tensor. Returns the status. */
    int print(Object... items) {
        MemorySegment fields = arena.allocate(JAVA_LONG, 4L * items.length);
        for (int i = 0; i < items.length; i++) {
            if (items[i] instanceof Tensor tensor) {
                fields.setAtIndex(ADDRESS, 4L * i + 1, values(tensor));
                fields.setAtIndex(JAVA_LONG, 4L * i + 2, tensor.shape().length());
                fields.setAtIndex(ADDRESS, 4L * i + 3, shape(tensor));
            } else {
                fields.setAtIndex(ADDRESS, 4L * i, text((String) items[i]));
            }
        }
        return (int) call("mgrt_print", JAVA_INT, context, fields, (long) items.length);
    }

    Tensor load(String path, int rank) throws IOException {
        MemorySegment shape = arena.allocate(JAVA_LONG, rank);
        var data = (MemorySegment) call("mgrt_load", ADDRESS, context, text(path), (long) rank, shape, text(SITE));
        if (data.address() == 0) {
            throw failure();
        }
        long[] sizes = shape.toArray(JAVA_LONG);
        long bytes = Arrays.stream(sizes).reduce(Double.BYTES, (a, b) -> a * b);
        return Tensor.vector(data.reinterpret(bytes).toArray(JAVA_DOUBLE)).shaped(sizes);
    }

    void save(String path, Tensor tensor) throws IOException {
        long rank = tensor.shape().length();
        if ((int) call("mgrt_save", JAVA_INT, context, text(path), values(tensor), rank, shape(tensor), text(SITE))
                != 0) {
            throw failure();
        }
    }

    private IOException failure() {
        var message = (MemorySegment) call("mgrt_error", ADDRESS, context);
        return new IOException(message.reinterpret(Integer.MAX_VALUE).getString(0));
    }

    private MemorySegment text(String text) {
        return arena.allocateFrom(text);
    }

    private MemorySegment values(Tensor tensor) {
        return arena.allocateFrom(JAVA_DOUBLE, tensor.values().toArray());
    }

    private MemorySegment shape(Tensor tensor) {
        return arena.allocateFrom(JAVA_LONG, tensor.shape().toArray());
    }

    private static Object call(String name, MemoryLayout result, Object... arguments) {
        MemoryLayout[] parameters = Arrays.stream(arguments)
                .map(argument -> argument instanceof Long ? JAVA_LONG : ADDRESS)
                .toArray(MemoryLayout[]::new);
        FunctionDescriptor type =
                result == null ? FunctionDescriptor.ofVoid(parameters) : FunctionDescriptor.of(result, parameters);
        try {
            return Linker.nativeLinker()
                    .downcallHandle(LIBRARY.findOrThrow(name), type)
                    .invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + name, e);
        }
    }

    @Override
    public void close() {
        call("mgrt_close", null, context);
        arena.close();
    }
}
