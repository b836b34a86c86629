package org.mg.runtime.api;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.mg.gpu.DeviceException;
import org.mg.runtime.DefRunner;

/** A program's typed defs, ready to be called. It holds native code, threads and its device until it is closed. */
public final class Library implements AutoCloseable {
    private final String source;
    private final DefRunner runner;
    private final List<Def> defs;

    Library(String source, List<Def.Head> exports, DefRunner runner) {
        this.source = source;
        this.runner = runner;
        this.defs = IntStream.range(0, exports.size())
                .mapToObj(i -> new Def(runner, i, exports.get(i)))
                .toList();
    }

    /** The program's own defs that have a type for every parameter, in the order of its text. */
    public List<Def> defs() {
        return defs;
    }

    /**
     * One of the {@link #defs()}.
     *
     * @throws NoSuchElementException if none has this name
     */
    public Def def(String name) {
        return defs.stream()
                .filter(def -> name.equals(def.name()))
                .findFirst()
                .orElseThrow(() -> noSuchDef(source, name));
    }

    static NoSuchElementException noSuchDef(String source, String name) {
        return new NoSuchElementException(source + " has no def '" + name + "' with a type for every parameter");
    }

    /** Waits for the calls that are running, and refuses later ones. Results stay valid. Closing again does nothing. */
    @Override
    public void close() {
        try {
            runner.close();
        } catch (DeviceException e) {
            throw Failures.translated(e);
        }
    }
}
