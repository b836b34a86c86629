package org.mg.dsl.source;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import java.util.List;

/**
 * The calls through which some code was reached, for the message of a run-time failure. They go as far out as the loop or
 * the function that holds the code, which adds its own lines when the failure passes through it.
 */
public final class Callers {
    public static final Callers NONE = new Callers(List.of(), List.of());

    public static final String GRADIENT = "in the gradient taken at";

    /** One line of the chain, which starts with such words as "in f, called at". */
    public record Frame(String what, Span site) {}

    private final List<Frame> own;

    /** Joining two chains copies neither, since every inlined operation gets one. */
    private final List<Callers> parts;

    private Callers(List<Frame> own, List<Callers> parts) {
        this.own = own;
        this.parts = parts;
    }

    public static Callers call(String function, Span site) {
        return of("in " + function + ", called at", site);
    }

    public static Callers gradient(Span site) {
        return of(GRADIENT, site);
    }

    private static Callers of(String what, Span site) {
        return new Callers(List.of(new Frame(what, site.alone())), List.of());
    }

    public boolean isEmpty() {
        return this == NONE;
    }

    public Callers then(Callers outer) {
        return outer.isEmpty() ? this : isEmpty() ? outer : new Callers(List.of(), List.of(this, outer));
    }

    /** Without the outer part that it was given by {@link #then}, if it has that. */
    public Callers without(Callers outer) {
        if (this == outer) {
            return NONE;
        }
        return outer.isEmpty() || parts.isEmpty()
                ? this
                : parts.getFirst().then(parts.getLast().without(outer));
    }

    /** The innermost first. */
    public List<Frame> frames() {
        return Streams.stream(Traverser.<Callers>forTree(chain -> chain.parts).depthFirstPreOrder(this))
                .flatMap(chain -> chain.own.stream())
                .toList();
    }

    /** A line for each, after a line break. */
    public String text() {
        if (isEmpty()) {
            return "";
        }
        return frames().stream()
                .map(frame -> "\n  " + frame.what + " " + frame.site)
                .collect(joining());
    }
}
