package org.mg.runtime.api;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SequencedMap;
import org.mg.codegen.driver.Input;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.program.Signature;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Each;
import org.mg.dsl.wrap.Offer;
import org.mg.dsl.wrap.Wrapper;

/** Source text that has been checked. It may have errors. */
public final class Program {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Input checked;

    private final FrontEnd.Sources sources;

    private Program(SourceFile source) {
        this(DeepStack.call(() -> Input.of(source)), SourceFile::read);
    }

    private Program(Input checked, FrontEnd.Sources sources) {
        this.checked = checked;
        this.sources = sources;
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
        return new Program(
                checked.in(precision.element())
                        .orElseThrow(() -> new IllegalArgumentException(
                                checked.file().name() + " is MLIR, and its types are " + checked.precision())),
                sources);
    }

    /**
     * The names of a def's parameters. It need not have their types.
     *
     * @throws CompileException if the program has errors
     * @throws NoSuchElementException if it has no such def of its own
     */
    public List<String> parameters(String def) {
        requireNoErrors();
        return Optional.of(checked)
                .filter(Input.Source.class::isInstance)
                .flatMap(_ -> Offer.of(checked.file(), sources).def(def))
                .orElseThrow(() -> new NoSuchElementException(checked.file().name() + " has no def '" + def + "'"))
                .parameters();
    }

    /**
     * A program of one typed def, which has this one's name and calls it. If that cannot take such arguments, it has errors.
     *
     * @param types for each of the {@link #parameters}, as the language writes them: {@code tensor[n x 3]}
     */
    public Program specialise(String def, List<String> types) {
        List<String> names = parameters(def);
        checkArgument(names.size() == types.size(), "%s has %s parameters, not %s", def, names.size(), types.size());
        Wrapper wrapper = Wrapper.of(
                checked.file(),
                sources,
                def,
                Streams.<String, String, Wrapper.Argument>zip(names.stream(), types.stream(), Wrapper.Passed::new)
                        .toList());
        return new Program(new Input.Source(wrapper.program().with(checked.precision())), wrapper.sources());
    }

    /**
     * For each tensor that a typed def gives, by its path, the dimensions as the language writes them: {@code result 1.w} might
     * have {@code n} and {@code 3}.
     *
     * @throws CompileException if the program has errors
     * @throws NoSuchElementException if it has no such typed def
     */
    public SequencedMap<String, List<String>> resultShapes(String def) {
        requireNoErrors();
        Signature signature = checked.exports().stream()
                .filter(export -> export.name().equals(def))
                .findFirst()
                .orElseThrow(() -> Library.noSuchDef(checked.file().name(), def));
        SequencedMap<String, List<String>> shapes = new LinkedHashMap<>();
        Streams.forEachPair(
                signature.arrangement().resultPaths().stream(),
                signature.outputs().stream(),
                (path, shape) -> shapes.put(path, Each.map(shape.dims(), Dim::toString)));
        return shapes;
    }

    /**
     * Compiles the typed defs for every kind of CPU, to be sent to other machines.
     *
     * @throws CompileException if the program has errors, or is too large
     * @throws UnavailableException if the compiler's tools cannot run
     */
    public Bundle bundle() {
        requireNoErrors();
        return Failures.translated(() -> DeepStack.call(() -> Loader.bundle(checked)));
    }

    private void requireNoErrors() {
        if (hasErrors()) {
            throw new CompileException(Each.map(checked.errors(), Diagnostic::of));
        }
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
        requireNoErrors();
        return new Library(
                checked.file().name(),
                Each.map(checked.exports(), Def.Head::of),
                Failures.translated(() -> DeepStack.call(() -> Loader.load(checked, device))));
    }
}
