package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shape that a term is to have. */
record Form(List<Extent> extents) {
    static final Form SCALAR = of();

    static Form of(Extent... extents) {
        return new Form(List.of(extents));
    }

    int rank() {
        return extents.size();
    }

    Extent get(int axis) {
        return extents.get(axis);
    }

    List<Integer> axes() {
        return IntStream.range(0, rank()).boxed().toList();
    }

    /** No part of it has more elements. */
    long bulk() {
        return extents.stream().mapToLong(extent -> Math.max(1, extent.max())).reduce(1, (a, b) -> a * b);
    }

    Form with(int axis, Extent extent) {
        return edited(copy -> copy.set(axis, extent));
    }

    Form without(int axis) {
        return edited(copy -> copy.remove(axis));
    }

    Form inserting(int axis, Extent extent) {
        return edited(copy -> copy.add(axis, extent));
    }

    Form part(int from, int to) {
        return new Form(extents.subList(from, to));
    }

    Form then(Form trailing) {
        return edited(copy -> copy.addAll(trailing.extents));
    }

    Form select(List<Integer> axes) {
        return new Form(axes.stream().map(this::get).toList());
    }

    Form map(UnaryOperator<Extent> change) {
        return new Form(extents.stream().map(change).toList());
    }

    private Form edited(Consumer<List<Extent>> edit) {
        List<Extent> copy = new ArrayList<>(extents);
        edit.accept(copy);
        return new Form(List.copyOf(copy));
    }

    /** A call that takes these arguments, and then the dimensions. */
    String call(String function, Object... leading) {
        return Stream.concat(Stream.of(leading), extents.stream())
                .map(String::valueOf)
                .collect(joining(", ", function + "(", ")"));
    }

    String type() {
        return extents.stream().map(Extent::text).collect(joining(" x ", "tensor[", "]"));
    }

    /** Only a written 1 stays, since a {@code ?} would not stretch. */
    String unknownType() {
        return map(extent -> extent.isOne() ? extent : Extent.named("?", 0, 0)).type();
    }
}
