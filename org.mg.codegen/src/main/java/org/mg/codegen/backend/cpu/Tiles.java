package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/**
 * Cuts loops into tiles, which are numbered so that threads can share them out.
 *
 * @param sizes of a box along each loop; at least 1
 */
record Tiles(Code code, List<Val> extents, List<Val> sizes) {
    /**
     * Boxes of about {@code budget} points, as long as can be along the later loops.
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
        return new Tiles(code, extents, List.of(sizes));
    }

    private static Val clamp(Code code, Val size, Val extent) {
        return code.max(Val.of(1), code.min(size, extent));
    }

    Val count() {
        return IntStream.range(0, extents.size()).mapToObj(this::countAlong).reduce(Val.of(1), code::mul);
    }

    private Val countAlong(int loop) {
        return code.divideUp(extents.get(loop), sizes.get(loop));
    }

    List<Range> box(Val number) {
        Range[] box = new Range[extents.size()];
        Val rest = number;
        for (int loop = extents.size() - 1; loop >= 0; loop--) {
            Val count = countAlong(loop);
            Val index = loop == 0 && !count.is(1) ? rest : code.rem(rest, count);
            rest = loop == 0 ? rest : code.div(rest, count);
            Val from = code.mul(index, sizes.get(loop));
            box[loop] = new Range(from, code.min(code.add(from, sizes.get(loop)), extents.get(loop)));
        }
        return List.of(box);
    }
}
