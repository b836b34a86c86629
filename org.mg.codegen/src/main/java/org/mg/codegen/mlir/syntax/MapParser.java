package org.mg.codegen.mlir.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.mlir.syntax.AffineMap.Sum;
import org.mg.dsl.shape.Dim;

/** Reads what follows {@code affine_map}. */
final class MapParser {
    private static final int MAX_VARIABLES = 128;

    private final Cursor in;
    private final List<String> variables = new ArrayList<>();

    MapParser(Cursor in) {
        this.in = in;
    }

    AffineMap map() {
        in.expect("<");
        int loops = in.list("(", this::declare, ")").size();
        int symbols = in.sees("[") ? in.list("[", this::declare, "]").size() : 0;
        in.expect("->");
        List<Sum> results = in.list("(", this::sum, ")");
        in.expect(">");
        return new AffineMap(loops, symbols, results);
    }

    private String declare() {
        int start = in.position();
        String name = in.expect(Cursor.WORD, "a name");
        if (variables.contains(name)) {
            throw in.error(start, "the map declares '" + name + "' twice");
        } else if (variables.size() == MAX_VARIABLES) {
            throw in.error(start, "a map is past the limit of " + MAX_VARIABLES + " loops and symbols");
        }
        variables.add(name);
        return name;
    }

    private Sum sum() {
        int start = in.position();
        Sum total = product();
        while (in.sees("+") || in.sees("-")) {
            total = plus(start, total, in.accept("-") || !in.accept("+") ? -1 : 1, product());
        }
        return total;
    }

    private Sum product() {
        int start = in.position();
        Sum product = factor();
        while (in.accept("*")) {
            Sum next = factor();
            if (!product.variables().isEmpty() && !next.variables().isEmpty()) {
                throw in.error(start, "an index may be multiplied only by a constant");
            }
            product = next.variables().isEmpty()
                    ? plus(start, constant(0), next.constant(), product)
                    : plus(start, constant(0), product.constant(), next);
        }
        if (in.accept("floordiv") || in.accept("ceildiv") || in.accept("mod")) {
            throw in.error(start, "an index that divides is not supported");
        }
        return product;
    }

    private Sum factor() {
        int start = in.position();
        if (in.accept("-")) {
            return plus(start, constant(0), -1, in.nested(this::factor));
        } else if (in.accept("(")) {
            Sum inner = in.nested(this::sum);
            in.expect(")");
            return inner;
        } else if (!in.sees(Cursor.WORD)) {
            return plus(start, constant(0), in.integer(), constant(1));
        }
        String name = in.name();
        if (!variables.contains(name)) {
            throw in.error(start, "the map does not declare '" + name + "'");
        }
        return Sum.of(variables.size(), List.of(variables.indexOf(name)), 0);
    }

    private Sum constant(long value) {
        return Sum.of(variables.size(), List.of(), value);
    }

    /** {@code a + times * b} */
    private Sum plus(int start, Sum a, long times, Sum b) {
        return new Sum(
                IntStream.range(0, variables.size())
                        .mapToObj(i -> plus(
                                start, a.factors().get(i), times, b.factors().get(i)))
                        .toList(),
                plus(start, a.constant(), times, b.constant()));
    }

    private long plus(int start, long a, long times, long b) {
        if (Math.abs((double) a + (double) times * (double) b) > (double) Dim.MAX) {
            throw in.error(start, "this index is past the limit of 2^40");
        }
        return a + times * b;
    }
}
