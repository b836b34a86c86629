package org.mg.codegen.backend.loops;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.source.Span;

/**
 * Which source a routine was compiled from. Equal kernels are compiled once, with the spans of their first use, so this
 * also maps those spans to the spans of each later use.
 */
public final class Attribution {
    /** Further uses are linked to the kernel only as a whole, or links would number uses times instructions. */
    private static final int MAX_DETAILED_USES = 8;

    private final Span span;
    private final Set<Span> users = new LinkedHashSet<>();
    private final SetMultimap<Span, Span> twins = LinkedHashMultimap.create();

    public Attribution(Span span) {
        this.span = span;
        users.add(span);
    }

    public Span span() {
        return span;
    }

    /** For an instruction of no operation, such as one that computes an index. It is empty, so it links to nothing. */
    public Span start() {
        return new Span(span.file(), span.start(), span.start());
    }

    /**
     * Notes another use.
     *
     * @param first the spans of the first use's operations
     * @param own those of the same operations in this use
     */
    public void share(Span use, List<Span> first, List<Span> own) {
        if (users.add(use) && users.size() <= MAX_DETAILED_USES) {
            twins.put(span, use);
            Streams.forEachPair(first.stream(), own.stream(), twins::put);
        }
    }

    /** What the routine as a whole stands for. */
    public Set<Span> users() {
        return Collections.unmodifiableSet(users);
    }

    /** What an instruction with this span stands for. */
    public Set<Span> sources(Span instruction) {
        return Sets.union(Set.of(instruction), twins.get(instruction));
    }
}
