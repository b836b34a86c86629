package org.mg.runtime;

import java.util.List;

/** What a running program does to the world. A {@code site} is the source position that a failure names. */
public interface Host {
    sealed interface Item {}

    record Text(String text) implements Item {}

    record Shown(Array tensor) implements Item {}

    void print(List<Item> items);

    Array load(String path, int rank, String site);

    void save(String path, Array tensor, String site);
}
