package org.mg.tests.programs;

import com.google.common.collect.Maps;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The shapes that a record is to have.
 *
 * @param fields by their paths, such as {@code inner.u}
 */
record Layout(SortedMap<String, TermShape> fields) {
    /** The field that {@link #around} is asked for. */
    record Chosen(Layout layout, String path) {}

    private static final List<String> PATHS = List.of("w", "b", "inner.u", "inner.w", "inner.deep.v");

    /** One field has this form, and a few others are small. */
    static Chosen around(TermShape form, BlockDraft scope) {
        List<String> paths = scope.dice.shuffled(PATHS).subList(0, scope.dice.oneOf(1, 2, 2, 3));
        SortedMap<String, TermShape> fields = new TreeMap<>();
        paths.forEach(path -> fields.put(path, fields.isEmpty() ? form : scope.smallForm(40)));
        return new Chosen(new Layout(fields), paths.getFirst());
    }

    Layout map(UnaryOperator<TermShape> change) {
        return new Layout(new TreeMap<>(Maps.transformValues(fields, change::apply)));
    }

    Layout stacked(Extent rows) {
        return map(form -> form.inserting(0, rows));
    }

    /** The first dimension, if all fields have the same. */
    Optional<Extent> rows() {
        List<Optional<Extent>> firsts = fields.values().stream()
                .map(form -> form.extents().stream().findFirst())
                .distinct()
                .toList();
        return firsts.size() == 1 ? firsts.getFirst() : Optional.empty();
    }

    int rank() {
        return fields.values().stream().mapToInt(TermShape::rank).max().orElseThrow();
    }

    long bulk() {
        return fields.values().stream().mapToLong(TermShape::bulk).sum();
    }

    TermShape flattened() {
        return TermShape.of(fields.values().stream()
                .map(form -> form.extents().stream().reduce(Extent::times).orElse(Extent.ONE))
                .reduce(Extent::plus)
                .orElseThrow());
    }

    /** As a record or its type is written, with the fields in any order. */
    String spelled(Dice dice, Function<TermShape, String> field) {
        return spelled("", dice, field);
    }

    private String spelled(String prefix, Dice dice, Function<TermShape, String> field) {
        List<String> names = fields.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()).replaceFirst("\\..*", ""))
                .distinct()
                .toList();
        List<String> members = new ArrayList<>();
        for (String name : dice.shuffled(names)) {
            TermShape form = fields.get(prefix + name);
            members.add(name + ": " + (form == null ? spelled(prefix + name + ".", dice, field) : field.apply(form)));
        }
        return "{" + String.join(", ", members) + "}";
    }
}
