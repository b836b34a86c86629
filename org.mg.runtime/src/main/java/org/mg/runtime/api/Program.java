package org.mg.runtime.api;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.mg.codegen.driver.Input;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;

/** Source text that has been checked. It may have errors. */
public final class Program {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Input checked;

    private Program(SourceFile source) {
        this(DeepStack.call(() -> Input.of(source)));
    }

    private Program(Input checked) {
        this.checked = checked;
    }

    /** Checks text. Messages call it {@code <text>}, and the paths in it start from the working directory. */
    public static Program of(String text) {
        return new Program(
                SourceFile.unsaved("<text>", Path.of(""), text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text));
    }

    /** Checks a file, as MLIR if its name ends in {@code .mlir}. The paths in it start from its folder. */
    public static Program read(Path file) throws IOException {
        try {
            return new Program(SourceFile.read(file));
        } catch (UnreadableFileException e) {
            throw new IOException("cannot read " + file + ": " + e.reason(), e.getCause());
        }
    }

    /** The errors and the warnings. */
    public List<Diagnostic> diagnostics() {
        return Each.map(checked.diagnostics(), Diagnostic::of);
    }

    public boolean hasErrors() {
        return checked.hasErrors();
    }

    /** What the text says, unless {@link #in} has chosen another. */
    public Precision precision() {
        return Precision.of(checked.precision());
    }

    /**
     * The same program in this precision, whatever its text says.
     *
     * @throws IllegalArgumentException if it is MLIR whose types say otherwise
     */
    public Program in(Precision precision) {
        return new Program(checked.in(precision.element())
                .orElseThrow(() -> new IllegalArgumentException(
                        checked.file().name() + " is MLIR, and its types are " + checked.precision())));
    }

    /** Compiles for the CPU; see {@link #compile(Device)}. */
    public Library compile() {
        return compile(Device.CPU);
    }

    /**
     * Compiles the defs that have a type for every parameter. The top level is left out.
     *
     * @throws CompileException if the program has errors, or is too large
     * @throws UnavailableException if the device is missing, or the compiler's tools cannot run
     */
    public Library compile(Device device) {
        if (hasErrors()) {
            throw new CompileException(Each.map(checked.errors(), Diagnostic::of));
        }
        return new Library(checked, Failures.translated(() -> DeepStack.call(() -> Loader.load(checked, device))));
    }
}
