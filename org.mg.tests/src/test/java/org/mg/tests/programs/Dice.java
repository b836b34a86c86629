package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int limit) {
        return random.nextInt(limit);
    }

    int between(int low, int high) {
        return random.nextInt(low, high + 1);
    }

    boolean percent(int chance) {
        return below(100) < chance;
    }

    <T> T pick(List<T> items) {
        return items.get(below(items.size()));
    }

    @SafeVarargs
    final <T> T oneOf(T... items) {
        return items[below(items.length)];
    }

    /** Mostly one of the last few. */
    <T> T late(List<T> items) {
        return items.get(items.size() - 1 - below(1 + below(items.size())));
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }
}
