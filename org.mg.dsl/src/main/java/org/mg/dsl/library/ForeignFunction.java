package org.mg.dsl.library;

import com.google.common.base.Splitter;
import java.util.List;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Resources;

/**
 * How to write a function of NumPy, SciPy, JAX or PyTorch whose name or arguments are not ours. Hints, fixes and the
 * manual's table all come from {@code foreign_functions.txt}.
 *
 * @param names as they are usually written, with their modules
 * @param parameters each may have a default after {@code =}. One that ends in {@code ...} is a list there, and its elements here.
 * @param ours an expression in those parameters
 */
public record ForeignFunction(List<String> names, List<String> parameters, String ours) {
    private static final List<ForeignFunction> ALL = Resources.text(ForeignFunction.class, "foreign_functions.txt")
            .lines()
            .map(line -> Splitter.on('|').trimResults().splitToList(line))
            .map(cells -> new ForeignFunction(
                    Splitter.on(' ').splitToList(cells.get(0)),
                    Splitter.on(", ").splitToList(cells.get(1)),
                    cells.get(2)))
            .toList();

    public static List<ForeignFunction> all() {
        return ALL;
    }

    /** Those that have this name in any module. */
    public static List<ForeignFunction> named(String name) {
        return ALL.stream()
                .filter(function -> Each.any(function.names, full -> full.equals(name) || full.endsWith("." + name)))
                .toList();
    }
}
