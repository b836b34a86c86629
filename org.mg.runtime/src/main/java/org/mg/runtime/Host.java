package org.mg.runtime;

import java.util.List;

/**
 * The interpreter's input and output: printing and data files. A {@code site} is the source position that a failure
 * names.
 */
public interface Host {
    sealed interface Item {}

    record Text(String text) implements Item {}

    record Shown(Array tensor) implements Item {}

    void print(List<Item> items);

    /** Ends the program, because the value is not a whole number from {@code low} and below {@code high}. */
    void failWhole(double value, long low, long high, String headline, String site);

    Array load(String path, int rank, String site);

    /** Fails as a save to this path would fail now, and writes nothing. */
    void checkSave(String path, String site);

    void save(String path, Array tensor, String site);
}
