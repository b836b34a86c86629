package org.mg.dsl.util;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Walks a graph without recursion, since a program's chains of values can be very long. */
public final class Reach {
    private Reach() {}

    /** The start and everything that it leads to. {@code next} is asked once about each. */
    public static <T> Set<T> from(Collection<T> start, Function<T, List<T>> next) {
        Set<T> seen = new HashSet<>();
        walk(start, seen::add, (node, visit) -> next.apply(node).forEach(visit));
        return seen;
    }

    /** The same for a caller that keeps its own record of what has been seen. */
    public static <T> void walk(Collection<T> start, Predicate<T> isNew, BiConsumer<T, Consumer<T>> neighbours) {
        Deque<T> pending = new ArrayDeque<>();
        Consumer<T> visit = node -> {
            if (isNew.test(node)) {
                pending.push(node);
            }
        };
        start.forEach(visit);
        while (!pending.isEmpty()) {
            neighbours.accept(pending.pop(), visit);
        }
    }
}
