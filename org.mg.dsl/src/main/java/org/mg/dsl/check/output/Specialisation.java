package org.mg.dsl.check.output;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.graph.Traverser;
import java.util.List;
import org.mg.dsl.program.Fact;
import org.mg.dsl.source.Span;

/** The facts about a generic def's body for one set of arguments. Equal only to itself. */
public final class Specialisation {
    /** Hovers in a generic body show this many of its specialisations. */
    private static final int SHOWN = 4;

    private final Span def;
    private final List<Fact> facts;
    private final List<Specialisation> called;

    /** @param body has checked the body */
    public Specialisation(Span def, Reporter body) {
        this.def = def;
        this.facts = body.facts();
        this.called = body.specialisations();
    }

    /** By the span of a def's name, the facts of the first few of its specialisations that these calls lead to. */
    public static ListMultimap<Span, Fact> shownFrom(List<Specialisation> calls) {
        ListMultimap<Span, Fact> facts = ArrayListMultimap.create();
        Multiset<Span> counts = HashMultiset.create();
        for (Specialisation next :
                Traverser.<Specialisation>forGraph(each -> each.called).depthFirstPreOrder(calls)) {
            if (counts.add(next.def, 1) < SHOWN) {
                facts.putAll(next.def, next.facts);
            }
        }
        return facts;
    }
}
