package org.mg.dsl.check.scope;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.util.Each;

/**
 * The named types, and the numbers from imports, that some code can use. A name has several meanings if several imports
 * bring it, which is an error only where it is used.
 *
 * @param types each with no named type left in it
 */
public record Vocabulary(Map<String, List<Stmt.TypeDef>> types, Map<String, List<Binding>> numbers) {
    public static final Vocabulary EMPTY = new Vocabulary(Map.of(), Map.of());

    public List<Stmt.TypeDef> type(String name) {
        return types.getOrDefault(name, List.of());
    }

    public List<Binding> number(String name) {
        return numbers.getOrDefault(name, List.of());
    }

    /** Whether these names of types and of values mean the same in both. */
    public boolean agrees(Vocabulary other, Set<String> typeNames, Set<String> valueNames) {
        return typeNames.stream().allMatch(name -> type(name).equals(other.type(name)))
                && ((numbers.isEmpty() && other.numbers.isEmpty())
                        || valueNames.stream().allMatch(name -> number(name).equals(other.number(name))));
    }

    /** A file's own type hides the imported ones. */
    public Vocabulary with(Stmt.TypeDef own) {
        Map<String, List<Stmt.TypeDef>> more = new LinkedHashMap<>(types);
        more.put(own.name().text(), List.of(own));
        return new Vocabulary(more, numbers);
    }

    public Vocabulary importing(Vocabulary other, Predicate<Stmt.TypeDef> isOwn) {
        return new Vocabulary(joined(types, other.types, isOwn), joined(numbers, other.numbers, _ -> false));
    }

    public Vocabulary hiddenBy(Vocabulary other) {
        return new Vocabulary(joined(other.types, types, _ -> true), joined(other.numbers, numbers, _ -> true));
    }

    private static <T> Map<String, List<T>> joined(
            Map<String, List<T>> old, Map<String, List<T>> added, Predicate<T> hides) {
        Map<String, List<T>> all = new LinkedHashMap<>(old);
        added.forEach((name, items) -> all.merge(
                name,
                items,
                (a, b) -> Each.any(a, hides)
                        ? a
                        : Each.concat(a, b).stream().distinct().toList()));
        return all;
    }
}
