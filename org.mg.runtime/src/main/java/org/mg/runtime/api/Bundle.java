package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.driver.Input;
import org.mg.codegen.machine.Cpu;
import org.mg.codegen.machine.Platform;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.ThisMachine;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;
import org.mg.runtime.DefRunner;
import org.mg.runtime.library.NativeLibrary;

/**
 * A program's typed defs, compiled for every kind of CPU of one platform. It can be serialised, and loading it needs no LLVM. It holds machine
 * code, so take one only from a source that you trust, and only into the same release.
 */
public final class Bundle implements Serializable {
    private static final long serialVersionUID = 1;

    private final String source;
    private final Platform platform = Platform.host();
    private final ElementType precision;
    private final ArrayList<Def.Head> defs;
    /** By their CPUs. */
    private final HashMap<String, byte[]> libraries;

    Bundle(Input program, Map<String, byte[]> libraries) {
        this.source = program.file().name();
        this.precision = program.precision();
        this.defs = new ArrayList<>(Each.map(program.exports(), Def.Head::of));
        this.libraries = new HashMap<>(libraries);
    }

    /**
     * Loads the code that suits this machine. A data file is sought from the working directory.
     *
     * @param threads the most that a call may use, or 0 for the usual number
     * @throws UnavailableException if the bundle is for another platform
     */
    public Library load(int threads) {
        checkArgument(threads >= 0, "a call cannot have %s threads", threads);
        return Failures.translated(() -> {
            ThisMachine.require(System.getProperties());
            byte[] code = libraries.get(Cpu.host().toString());
            if (code == null) {
                throw new ToolchainException(
                        source + " was compiled for " + platform + ", and this machine is " + Platform.host());
            }
            NativeLibrary library = new LibraryBuilder(Optional.empty(), Optional.empty())
                    .withPrebuilt("bundle.so", code, NativeLibrary::new);
            return new Library(source, defs, new DefRunner(library, precision, Path.of(""), threads, Optional.empty()));
        });
    }
}
