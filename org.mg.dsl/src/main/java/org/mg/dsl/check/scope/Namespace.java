package org.mg.dsl.check.scope;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names that later ones shadow. Its past can be looked up, which is how a def sees only what stands above it. */
public final class Namespace<T> {
    public interface Lookup<T> {
        public Optional<T> find(String name);
    }

    private record Entry<T>(T item, int serial, @Nullable Entry<T> shadowed) {}

    private final Map<String, Entry<T>> latest = new HashMap<>();
    private int added;

    public void add(String name, T item) {
        latest.put(name, new Entry<>(item, added++, latest.get(name)));
    }

    public Optional<T> find(String name) {
        return findAmongFirst(added, name);
    }

    /** A view that later additions do not change. */
    public Lookup<T> snapshot() {
        int count = added;
        return name -> findAmongFirst(count, name);
    }

    /** The items that are not shadowed, from the oldest to the newest. */
    List<T> items() {
        return itemsAfter(0);
    }

    int added() {
        return added;
    }

    /** Those of {@link #items} that came after so many additions. */
    List<T> itemsAfter(int count) {
        return latest.values().stream()
                .filter(entry -> entry.serial >= count)
                .sorted(Comparator.comparingInt(Entry::serial))
                .map(Entry::item)
                .toList();
    }

    private Optional<T> findAmongFirst(int count, String name) {
        Entry<T> entry = latest.get(name);
        while (entry != null && entry.serial >= count) {
            entry = entry.shadowed;
        }
        return entry == null ? Optional.empty() : Optional.of(entry.item);
    }
}
