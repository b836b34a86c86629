package org.mg.dsl.util;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** For the short lists that the compiler walks millions of times, where setting up a stream costs more than the work. */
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
}
