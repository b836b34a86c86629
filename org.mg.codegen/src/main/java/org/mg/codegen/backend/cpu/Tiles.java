package org.mg.codegen.backend.cpu;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * Cuts loops into tiles, which are numbered so that threads can share them out.
 *
 * @param sizes of a tile along each loop; at least 1
 * @param counts of tiles along each loop
 */
record Tiles(Code code, List<Val> extents, List<Val> sizes, List<Val> counts) {
    /**
     * Tiles of about {@code budget} points, as long as can be along the later loops.
     *
     * @param fixed the sizes along some loops
     */
    static Tiles of(Code code, List<Val> extents, Val budget, Map<Integer, Val> fixed) {
        Val[] sizes = new Val[extents.size()];
        Val left = budget;
        for (Map.Entry<Integer, Val> entry : new TreeMap<>(fixed).entrySet()) {
            sizes[entry.getKey()] = clamp(code, entry.getValue(), extents.get(entry.getKey()));
            left = code.div(left, sizes[entry.getKey()]);
        }
        for (int loop = extents.size() - 1; loop >= 0; loop--) {
            if (!fixed.containsKey(loop)) {
                sizes[loop] = clamp(code, left, extents.get(loop));
                left = code.div(left, sizes[loop]);
            }
        }
        List<Val> counts = IntStream.range(0, sizes.length)
                .mapToObj(loop -> code.divideUp(extents.get(loop), sizes[loop]))
                .toList();
        return new Tiles(code, extents, List.of(sizes), counts);
    }

    private static Val clamp(Code code, Val size, Val extent) {
        return code.max(Val.of(1), code.min(size, extent));
    }

    /** One tile, or none if a loop is empty. It takes no division, which a small kernel would feel. */
    static Tiles whole(Code code, List<Val> extents) {
        return new Tiles(
                code,
                extents,
                Each.map(extents, extent -> code.max(Val.of(1), extent)),
                Each.map(extents, extent -> code.min(Val.of(1), extent)));
    }

    /** What {@link #from} needs, in another routine. */
    List<Val> words() {
        return Each.concat(sizes, counts);
    }

    static Tiles from(Code code, List<Val> extents, List<Val> words) {
        return new Tiles(
                code, extents, words.subList(0, extents.size()), words.subList(extents.size(), 2 * extents.size()));
    }

    Val count() {
        return counts.stream().reduce(Val.of(1), code::mul);
    }

    List<Range> box(Val number) {
        List<Val> indices = digits(code, number, counts);
        return IntStream.range(0, extents.size())
                .mapToObj(loop -> {
                    Val from = code.mul(indices.get(loop), sizes.get(loop));
                    return new Range(from, code.min(code.add(from, sizes.get(loop)), extents.get(loop)));
                })
                .toList();
    }

    /** Of a number whose places have these sizes. */
    static List<Val> digits(Code code, Val number, List<Val> places) {
        Supplier<List<Val>> divided = () -> {
            Val[] digits = new Val[places.size()];
            Val rest = number;
            for (int place = places.size() - 1; place >= 0; place--) {
                digits[place] = place == 0 && !places.getFirst().is(1) ? rest : code.rem(rest, places.get(place));
                rest = place == 0 ? rest : code.div(rest, places.get(place));
            }
            return List.of(digits);
        };
        return places.stream().skip(1).allMatch(Val.Whole.class::isInstance)
                ? divided.get()
                : code.either(code.eq(number, Val.of(0)), Collections.nCopies(places.size(), Val.of(0)), divided);
    }
}
