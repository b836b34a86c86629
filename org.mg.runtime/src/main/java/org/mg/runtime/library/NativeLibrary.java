package org.mg.runtime.library;

import static com.google.common.base.Preconditions.checkArgument;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.function.LongSupplier;
import org.mg.codegen.toolchain.ToolchainException;

/** A loaded shared library. On the platforms that we run on, a pointer is passed like a 64-bit integer. */
public final class NativeLibrary implements AutoCloseable {
    /** Every call passes this many words, so that the JVM links one signature and not one for each function. */
    private static final int MAX_ARGUMENTS = 8;

    private static final MethodHandle CALL = Linker.nativeLinker().downcallHandle(signature(MAX_ARGUMENTS));

    private final Arena lifetime = Arena.ofShared();
    private final SymbolLookup symbols;

    public NativeLibrary(Path file) {
        try {
            symbols = SymbolLookup.libraryLookup(file, lifetime);
        } catch (IllegalArgumentException _) {
            throw new ToolchainException("cannot load " + file
                    + "; does its file system allow programs to run? (TMPDIR chooses another folder)");
        }
    }

    /** Calls a function of at most eight integers and pointers. Where that returns an int, only the low half counts. */
    public long call(String function, long... arguments) {
        return call(find(function), arguments);
    }

    public MemorySegment find(String function) {
        return symbols.findOrThrow(function);
    }

    public static long call(MemorySegment function, long... arguments) {
        checkArgument(arguments.length <= MAX_ARGUMENTS, "too many arguments for %s", function);
        long[] a = Arrays.copyOf(arguments, MAX_ARGUMENTS);
        try {
            return (long) CALL.invokeExact(function, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7]);
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + function, e);
        }
    }

    /** A function of any number of integers and pointers, with its arguments, to be called many times. */
    public LongSupplier bind(String function, long... arguments) {
        MethodHandle call = Linker.nativeLinker()
                .downcallHandle(symbols.findOrThrow(function), signature(arguments.length))
                .asSpreader(long[].class, arguments.length);
        return () -> {
            try {
                return (long) call.invokeExact(arguments);
            } catch (Throwable e) {
                throw new IllegalStateException("cannot call " + function, e);
            }
        };
    }

    private static FunctionDescriptor signature(int arguments) {
        return FunctionDescriptor.of(
                JAVA_LONG, Collections.nCopies(arguments, JAVA_LONG).toArray(MemoryLayout[]::new));
    }

    /** The C library's, for what a def has allocated for its caller. */
    public static void free(long address) {
        call(Linker.nativeLinker().defaultLookup().findOrThrow("free"), address);
    }

    public static String string(long address) {
        return MemorySegment.ofAddress(address).reinterpret(Long.MAX_VALUE).getString(0);
    }

    @Override
    public void close() {
        // On Windows a library cannot stop its threads as it is unloaded.
        symbols.find("mgrt_shutdown").ifPresent(NativeLibrary::call);
        lifetime.close();
    }
}
