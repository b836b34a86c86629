package org.mg.codegen.ir;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Where along one axis an element lies, in terms of some loops. */
public sealed interface Index {
    /** A loop's counter times a stride. */
    record Term(int loop, long stride) {}

    /**
     * A sum of loop counters, each times a stride, plus an offset. So {@code a[i]}, {@code a[2 * i + 1]} and the window
     * {@code a[i + k]} are all affine.
     *
     * @param terms in the order of their loops; no stride is 0
     */
    record Affine(List<Term> terms, Dim offset) implements Index {
        /** Terms of one loop are added up. */
        public static Affine sum(Stream<Term> terms, Dim offset) {
            Map<Integer, Long> strides = new TreeMap<>();
            terms.forEach(term -> strides.merge(term.loop, term.stride, Math::addExact));
            return new Affine(
                    strides.entrySet().stream()
                            .filter(entry -> entry.getValue() != 0)
                            .map(entry -> new Term(entry.getKey(), entry.getValue()))
                            .toList(),
                    offset);
        }

        public static Affine along(int loop) {
            return along(loop, Dim.ZERO);
        }

        public static Affine along(int loop, Dim offset) {
            return new Affine(List.of(new Term(loop, 1)), offset);
        }

        public static Affine fixed(Dim offset) {
            return new Affine(List.of(), offset);
        }

        public static List<Affine> along(List<Integer> loops) {
            return Each.map(loops, Affine::along);
        }

        /** The indices of a tensor that stretches: a static 1 stays at 0. */
        public static List<Affine> stretching(Shape shape) {
            return Each.map(shape.axes(), axis -> shape.dim(axis).is(1) ? fixed(Dim.ZERO) : along(axis));
        }

        public static List<Affine> mapOffsets(List<Affine> indices, UnaryOperator<Dim> change) {
            return Each.map(indices, index -> index.withOffset(change.apply(index.offset)));
        }

        public Affine withOffset(Dim other) {
            return new Affine(terms, other);
        }

        public boolean isFixed() {
            return terms.isEmpty();
        }

        /** {@code stride * i + j}, where loop i counts the windows, and the next one goes through a window. */
        public static Affine window(int loop, long stride) {
            return new Affine(List.of(new Term(loop, stride), new Term(loop + 1, 1)), Dim.ZERO);
        }

        /** Whether it follows several loops, so that different points may meet at one element. */
        public boolean isWindow() {
            return terms.size() > 1;
        }

        /** The loop that it follows step for step, if there is one and no other. */
        public OptionalInt loneLoop() {
            return terms.size() == 1 && terms.getFirst().stride == 1
                    ? OptionalInt.of(terms.getFirst().loop)
                    : OptionalInt.empty();
        }

        /** Its value where each loop's counter has the given one. */
        public Dim at(IntFunction<Dim> counters) {
            return terms.stream()
                    .map(term -> counters.apply(term.loop).times(Dim.of(term.stride)))
                    .reduce(offset, Dim::plus);
        }

        @Override
        public Affine through(List<Affine> loops) {
            if (loneLoop().isPresent()) {
                Affine outer = loops.get(loneLoop().getAsInt());
                return offset.is(0) ? outer : outer.withOffset(outer.offset.plus(offset));
            }
            return isFixed()
                    ? this
                    : sum(
                            terms.stream()
                                    .flatMap(term -> loops.get(term.loop).terms.stream()
                                            .map(inner -> new Term(
                                                    inner.loop, Math.multiplyExact(inner.stride, term.stride)))),
                            at(loop -> loops.get(loop).offset));
        }

        @Override
        public boolean uses(int loop) {
            return Each.any(terms, term -> term.loop == loop);
        }
    }

    /** An element of another tensor, which has been checked to be an index. */
    record Indirect(Access source) implements Index {
        @Override
        public Indirect through(List<Affine> loops) {
            return new Indirect(source.through(loops));
        }

        @Override
        public boolean uses(int loop) {
            return source.uses(loop);
        }
    }

    /** The same index when each loop is expressed in other loops. */
    Index through(List<Affine> loops);

    boolean uses(int loop);
}
