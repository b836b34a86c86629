package org.mg.dsl.check;

import java.util.ArrayList;
import java.util.List;

/**
 * Numbers the beginnings of a row of items that is gone through again and again. Two beginnings with the same stamp have
 * equal items, so one comparison does for them all.
 */
final class Stamps {
    private record Stamped(Object item, long stamp) {}

    private final List<Stamped> row = new ArrayList<>();
    private int position;
    private long issued;

    /** Goes back to the start of the row, and gives the stamp of its first item. */
    long first(Object item) {
        position = 0;
        return next(item);
    }

    /** The stamp of the items so far, with this one. */
    long next(Object item) {
        if (position == row.size() || !row.get(position).item.equals(item)) {
            row.subList(position, row.size()).clear();
            row.add(new Stamped(item, issued++));
        }
        return row.get(position++).stamp;
    }
}
