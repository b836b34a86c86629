package org.mg.runtime;

import com.google.common.primitives.ImmutableDoubleArray;
import com.google.common.primitives.ImmutableLongArray;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibrarySource;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;
import org.mg.runtime.library.NativeLibrary;

/** Calls the C runtime's printing and data files without any generated code, on tensors that can be compared. */
final class RuntimeHarness implements AutoCloseable {
    record Tensor(ImmutableLongArray shape, ImmutableDoubleArray values) {
        static Tensor vector(double... values) {
            return new Tensor(ImmutableLongArray.of(values.length), ImmutableDoubleArray.copyOf(values));
        }

        static Tensor counting(long... shape) {
            return vector(LongStream.range(0, Array.count(shape))
                            .asDoubleStream()
                            .toArray())
                    .shaped(shape);
        }

        Tensor shaped(long... sizes) {
            return new Tensor(ImmutableLongArray.copyOf(sizes), values);
        }

        Array array() {
            return new Array(shape.toArray(), values.toArray());
        }
    }

    static final String SITE = "test.mg:3:9";
    static final NativeLibrary LIBRARY = new LibraryBuilder(Optional.empty(), Optional.empty())
            .with(LibrarySource.runtimeAlone(), NativeLibrary::new);

    final NativeRuntime runtime;

    RuntimeHarness(PrintFormat format, Path directory) {
        this(format, directory, OutputStream.nullOutputStream());
    }

    RuntimeHarness(PrintFormat format, Path directory, OutputStream out) {
        runtime = new NativeRuntime(LIBRARY, new NativeRuntime.Settings(1, format, directory, out));
    }

    /** Each item is a string or a tensor. */
    void print(Object... items) {
        runtime.print(
                Each.map(
                        List.of(items),
                        item -> item instanceof String text
                                ? new Printed.Text(Template.of(text))
                                : new Printed.Tensor()),
                Each.only(Tensor.class, Stream.of(items)).map(Tensor::array).toList());
    }

    Tensor load(String path, int rank) {
        Array loaded = runtime.load(ElementType.F64, path, Optional.empty(), rank, SITE);
        return Tensor.vector(loaded.data()).shaped(loaded.shape());
    }

    void checkSave(String path) {
        runtime.checkSave(path, SITE);
    }

    void save(String path, Tensor tensor) {
        runtime.save(new Printed.Tensor(), Template.of(path), List.of(tensor.array()), SITE);
    }

    @Override
    public void close() {
        runtime.close();
    }
}
