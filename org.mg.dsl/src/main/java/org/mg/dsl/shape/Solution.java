package org.mg.dsl.shape;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * How a call finds a symbol that stands alone in no parameter's shape. From {@code tensor[2*h + 1]}, h is the argument's
 * dimension, less a rest of 1, over a factor of 2.
 *
 * @param tensor the position of the shape among the parameters'
 */
public record Solution(Symbol symbol, int tensor, int axis, long factor, Dim rest) {
    /** For those of the symbols that can be found so. A rest needs only the solutions before it. */
    public static List<Solution> find(List<Symbol> symbols, List<Shape> shapes) {
        Set<Symbol> open = new HashSet<>(symbols);
        shapes.forEach(shape -> shape.dims().forEach(dim -> dim.asSymbol().ifPresent(open::remove)));
        List<Solution> found = new ArrayList<>();
        for (var next = next(open, shapes); next.isPresent(); next = next(open, shapes)) {
            found.add(next.get());
            open.remove(next.get().symbol);
        }
        return found;
    }

    private static Optional<Solution> next(Set<Symbol> open, List<Shape> shapes) {
        for (int tensor = 0; tensor < shapes.size() && !open.isEmpty(); tensor++) {
            for (int axis : shapes.get(tensor).axes()) {
                Dim dim = shapes.get(tensor).dim(axis);
                List<Dim.Term> terms = dim.terms().stream()
                        .filter(term -> !Collections.disjoint(term.factors(), open))
                        .toList();
                if (terms.size() == 1 && terms.getFirst().factors().size() == 1) {
                    Symbol symbol = terms.getFirst().factors().getFirst();
                    return Optional.of(new Solution(
                            symbol,
                            tensor,
                            axis,
                            terms.getFirst().coefficient(),
                            dim.substitute(Map.of(symbol, Dim.ZERO))));
                }
            }
        }
        return Optional.empty();
    }
}
