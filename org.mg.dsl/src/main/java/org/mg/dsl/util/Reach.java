package org.mg.dsl.util;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Walks a graph without recursion, since a program's chains of values can be very long. */
public final class Reach {
    private Reach() {}

    /** The start and everything that it leads to. {@code next} is asked once about each. */
    public static <T> Set<T> from(Collection<T> start, Function<T, List<T>> next) {
        Set<T> seen = new HashSet<>(start);
        Deque<T> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty()) {
            for (T neighbour : next.apply(pending.pop())) {
                if (seen.add(neighbour)) {
                    pending.push(neighbour);
                }
            }
        }
        return seen;
    }
}
