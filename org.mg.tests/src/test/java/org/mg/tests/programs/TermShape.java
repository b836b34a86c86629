package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The shape that a term is to have. */
record TermShape(List<Extent> extents) {
    static final TermShape SCALAR = of();

    static TermShape of(Extent... extents) {
        return new TermShape(List.of(extents));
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

    TermShape with(int axis, Extent extent) {
        return edited(copy -> copy.set(axis, extent));
    }

    TermShape without(int axis) {
        return edited(copy -> copy.remove(axis));
    }

    TermShape inserting(int axis, Extent extent) {
        return edited(copy -> copy.add(axis, extent));
    }

    TermShape part(int from, int to) {
        return new TermShape(extents.subList(from, to));
    }

    TermShape then(TermShape trailing) {
        return edited(copy -> copy.addAll(trailing.extents));
    }

    TermShape select(List<Integer> axes) {
        return new TermShape(axes.stream().map(this::get).toList());
    }

    TermShape map(UnaryOperator<Extent> change) {
        return new TermShape(extents.stream().map(change).toList());
    }

    private TermShape edited(Consumer<List<Extent>> edit) {
        List<Extent> copy = new ArrayList<>(extents);
        edit.accept(copy);
        return new TermShape(List.copyOf(copy));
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
