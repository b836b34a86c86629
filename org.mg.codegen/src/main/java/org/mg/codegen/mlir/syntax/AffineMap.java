package org.mg.codegen.mlir.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.util.Each;

/** {@code affine_map<(d0, d1)[s0] -> (d1, d0 + s0 + 1)>}, without division. */
public record AffineMap(int loops, int symbols, List<Sum> results) implements Attribute {
    /** A constant, plus a multiple of each loop and then of each symbol. */
    public record Sum(List<Long> factors, long constant) {
        /** With a factor of 1 at these positions. */
        public static Sum of(int variables, List<Integer> added, long constant) {
            return new Sum(
                    IntStream.range(0, variables)
                            .mapToObj(i -> added.contains(i) ? 1L : 0L)
                            .toList(),
                    constant);
        }

        /** The positions of the loops and symbols that it depends on. */
        public List<Integer> variables() {
            return Each.positions(factors, factor -> factor != 0);
        }
    }

    /** The map that picks these loops. */
    public static AffineMap picking(int loops, List<Integer> picked) {
        return new AffineMap(loops, 0, Each.map(picked, loop -> Sum.of(loops, List.of(loop), 0)));
    }

    public static AffineMap identity(int loops) {
        return picking(loops, IntStream.range(0, loops).boxed().toList());
    }

    public boolean uses(int loop) {
        return Each.any(results, sum -> sum.factors.get(loop) != 0);
    }

    @Override
    public String toString() {
        String head = "(" + variables(0, loops) + ")" + (symbols == 0 ? "" : "[" + variables(loops, symbols) + "]");
        return "affine_map<" + head + " -> (" + String.join(", ", Each.map(results, this::text)) + ")>";
    }

    private String variables(int first, int count) {
        return IntStream.range(first, first + count).mapToObj(this::variable).collect(joining(", "));
    }

    private String variable(int position) {
        return position < loops ? "d" + position : "s" + (position - loops);
    }

    private String text(Sum sum) {
        String terms = sum.variables().stream()
                .map(i -> variable(i) + (sum.factors.get(i) == 1 ? "" : " * " + sum.factors.get(i)))
                .collect(joining(" + "));
        if (terms.isEmpty() || sum.constant == 0) {
            return terms.isEmpty() ? Long.toString(sum.constant) : terms;
        }
        return terms + (sum.constant < 0 ? " - " : " + ") + Math.abs(sum.constant);
    }
}
