package org.mg.dsl.util;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Operations on short lists. They run millions of times, and so avoid setting up a stream. */
public final class Each {
    private Each() {}

    public static <A, B> List<B> map(List<A> items, Function<? super A, ? extends B> change) {
        return switch (items.size()) {
            case 0 -> List.of();
            case 1 -> List.of(change.apply(items.get(0)));
            case 2 -> List.of(change.apply(items.get(0)), change.apply(items.get(1)));
            default -> items.stream().<B>map(change).toList();
        };
    }

    public static <A> boolean any(List<A> items, Predicate<? super A> test) {
        for (int i = 0; i < items.size(); i++) {
            if (test.test(items.get(i))) {
                return true;
            }
        }
        return false;
    }

    public static <A> List<Integer> positions(List<A> items, Predicate<? super A> test) {
        List<Integer> positions = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (test.test(items.get(i))) {
                positions.add(i);
            }
        }
        return List.copyOf(positions);
    }

    public static <A> List<A> select(List<A> items, List<Integer> positions) {
        return map(positions, items::get);
    }

    public static <A> List<A> concat(List<A> first, List<A> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return List.copyOf(first.isEmpty() ? second : first);
        }
        List<A> both = new ArrayList<>(first);
        both.addAll(second);
        return List.copyOf(both);
    }

    /** The list with one item replaced. */
    public static <A> List<A> with(List<A> items, int position, A item) {
        List<A> changed = new ArrayList<>(items);
        changed.set(position, item);
        return changed;
    }

    public static <A> Stream<A> only(Class<A> kind, Stream<?> items) {
        return items.filter(kind::isInstance).map(kind::cast);
    }
}
