package org.mg.codegen.ir;

import java.util.List;
import java.util.function.UnaryOperator;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/** Where along one axis an element lies, in terms of some loops. */
public sealed interface Index {
    /** A loop's counter plus an offset, or the offset alone. */
    record Affine(int loop, Dim offset) implements Index {
        private static final int NO_LOOP = -1;

        public static Affine along(int loop) {
            return new Affine(loop, Dim.ZERO);
        }

        public static Affine fixed(Dim offset) {
            return new Affine(NO_LOOP, offset);
        }

        public static List<Affine> along(List<Integer> loops) {
            return Each.map(loops, Affine::along);
        }

        /** The indices of a tensor that stretches: a static 1 stays at 0. */
        public static List<Affine> stretching(Shape shape) {
            return Each.map(shape.axes(), axis -> shape.dim(axis).is(1) ? fixed(Dim.ZERO) : along(axis));
        }

        public static List<Affine> mapOffsets(List<Affine> indices, UnaryOperator<Dim> change) {
            return Each.map(indices, index -> new Affine(index.loop, change.apply(index.offset)));
        }

        public boolean isFixed() {
            return loop == NO_LOOP;
        }

        @Override
        public Affine through(List<Affine> loops) {
            if (isFixed()) {
                return this;
            }
            Affine outer = loops.get(loop);
            return offset.is(0) ? outer : new Affine(outer.loop, outer.offset.plus(offset));
        }

        @Override
        public boolean uses(int other) {
            return loop == other;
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
