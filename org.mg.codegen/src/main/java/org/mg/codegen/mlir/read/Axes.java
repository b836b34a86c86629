package org.mg.codegen.mlir.read;

import java.util.List;
import java.util.Set;
import org.mg.codegen.mlir.syntax.Attribute;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.util.Each;

/** Attributes that name axes or loops. */
final class Axes {
    private Axes() {}

    static int one(MlirOp op, String key, int rank) {
        return distinct(op, List.of(op.attribute(key, Attribute.Whole.class).value()), rank)
                .getFirst();
    }

    static List<Integer> several(MlirOp op, String key, int rank) {
        return distinct(op, op.attribute(key, Attribute.Integers.class).values(), rank);
    }

    static List<Integer> permutation(MlirOp op, int rank) {
        List<Integer> axes = several(op, "permutation", rank);
        if (axes.size() != rank) {
            throw op.error("needs a permutation of " + rank + " axes, not of " + axes.size());
        }
        return axes;
    }

    static List<Integer> distinct(MlirOp op, List<Long> axes, int rank) {
        for (long axis : axes) {
            if (axis < 0 || axis >= rank) {
                throw op.error("has the axis " + axis + ", which is out of range for rank " + rank);
            }
        }
        if (Set.copyOf(axes).size() < axes.size()) {
            throw op.error("names an axis twice in " + axes);
        }
        return Each.map(axes, Long::intValue);
    }

    /** The items of a list that may hold only one kind. */
    static <A extends Attribute> List<A> items(MlirOp op, String key, Class<A> kind) {
        List<? extends Attribute> items =
                op.attribute(key, Attribute.Array.class).items();
        if (!items.stream().allMatch(kind::isInstance)) {
            throw op.error("needs each of its " + key + " to be " + Attribute.describe(kind));
        }
        return Each.map(items, kind::cast);
    }
}
