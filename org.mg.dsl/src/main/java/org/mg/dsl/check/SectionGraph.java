package org.mg.dsl.check;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.mg.dsl.syntax.Section;

/**
 * Which sections of a file take values from which others. It follows the file from version to version, and works out
 * again only what the sections that came or went can change.
 */
final class SectionGraph {
    private final Function<Section, SectionNames> names;
    private Map<Section, Integer> positions = Map.of();

    /** The sections that two versions share stand in the same order in both, so these sets stay sorted. */
    private final Map<String, NavigableSet<Section>> binders = new HashMap<>();

    private final Multimap<String, Section> readers = HashMultimap.create();
    private final Map<Section, List<Section>> sources = new HashMap<>();

    SectionGraph(Function<Section, SectionNames> names) {
        this.names = names;
    }

    void update(List<Section> sections) {
        Map<Section, Integer> before = positions;
        Map<Section, Integer> after = HashMap.newHashMap(sections.size());
        sections.forEach(section -> after.put(section, after.size()));
        Sets.difference(before.keySet(), after.keySet()).forEach(this::remove);
        positions = after;
        Sets.difference(after.keySet(), before.keySet()).forEach(this::add);
    }

    private void add(Section section) {
        names.apply(section).values().forEach(name -> readers.put(name, section));
        for (String name : names.apply(section).perhapsBound()) {
            binders.computeIfAbsent(name, _ -> new TreeSet<>(Comparator.comparingInt(this::position)))
                    .add(section);
            readers.get(name).forEach(sources::remove);
        }
    }

    private void remove(Section section) {
        sources.remove(section);
        names.apply(section).values().forEach(name -> readers.remove(name, section));
        for (String name : names.apply(section).perhapsBound()) {
            NavigableSet<Section> others = requireNonNull(binders.get(name));
            others.remove(section);
            if (others.isEmpty()) {
                binders.remove(name);
            }
            readers.get(name).forEach(sources::remove);
        }
    }

    int position(Section section) {
        return requireNonNull(positions.get(section));
    }

    /** The position of the nearest section above this one that may bind the name and passes the test, or -1. */
    int nearestBinder(String name, Section reader, IntPredicate binds) {
        NavigableSet<Section> all = requireNonNull(binders.get(name));
        for (Section binder = all.lower(reader); binder != null; binder = all.lower(binder)) {
            if (binds.test(position(binder))) {
                return position(binder);
            }
        }
        return -1;
    }

    /** The sections above that may give this one a value, the nearest first. */
    List<Section> sources(Section section) {
        return sources.computeIfAbsent(section, this::findSources);
    }

    private List<Section> findSources(Section reader) {
        Set<Section> found = new HashSet<>();
        for (String name : Sets.intersection(names.apply(reader).values(), binders.keySet())) {
            for (Section binder :
                    requireNonNull(binders.get(name)).headSet(reader, false).descendingSet()) {
                found.add(binder);
                if (names.apply(binder).lets().contains(name)) {
                    break;
                }
            }
        }
        return found.stream()
                .sorted(Comparator.comparingInt(this::position).reversed())
                .toList();
    }
}
