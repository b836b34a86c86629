package org.mg.codegen.backend.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** The arguments of one launch, as they are being collected. What is needed twice is passed once. */
final class LaunchArguments {
    private final List<Launch.Argument> list = new ArrayList<>();
    private final Map<Launch.Argument, Integer> positions = new HashMap<>();
    private final boolean passesSizes;

    LaunchArguments(boolean passesSizes) {
        this.passesSizes = passesSizes;
    }

    List<Launch.Argument> list() {
        return List.copyOf(list);
    }

    int position(Launch.Argument argument) {
        return positions.computeIfAbsent(argument, this::append);
    }

    /** A 0 or a 1 always stays, since it says how the kernel walks through memory. */
    Size size(Dim size) {
        return size.isStatic() && (!passesSizes || size.value() <= 1)
                ? new Size.Static(size.value())
                : new Size.Passed(position(new Launch.Whole(size)));
    }

    /** The position of the tensor's descriptor. Its sizes serve wherever the kernel needs them. */
    int descriptor(Tensor tensor, Shape shape) {
        Launch.Pointer pointer = new Launch.Pointer(tensor, Dim.ZERO);
        if (!positions.containsKey(pointer)) {
            position(pointer);
            append(pointer);
            append(new Launch.Whole(Dim.ZERO));
            shape.dims().forEach(dim -> positions.putIfAbsent(new Launch.Whole(dim), append(new Launch.Whole(dim))));
            for (int axis = 1; axis <= shape.rank(); axis++) {
                append(new Launch.Whole(new Shape(shape.dims().subList(axis, shape.rank())).count()));
            }
        }
        return position(pointer);
    }

    private int append(Launch.Argument argument) {
        list.add(argument);
        return list.size() - 1;
    }
}
