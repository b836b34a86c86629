package org.mg.dsl.shape;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.util.Each;

/** A tensor's dimensions. */
public record Shape(List<Dim> dims) {
    public static final int MAX_RANK = 8;
    public static final Shape SCALAR = new Shape(List.of());

    private static final List<Integer> AXES =
            IntStream.range(0, MAX_RANK).boxed().toList();

    public Shape {
        dims = List.copyOf(dims);
    }

    public static Shape of(Dim... dims) {
        return new Shape(List.of(dims));
    }

    public static Shape ofSizes(long... sizes) {
        return new Shape(Arrays.stream(sizes).mapToObj(Dim::of).toList());
    }

    public int rank() {
        return dims.size();
    }

    public Dim dim(int axis) {
        return dims.get(axis);
    }

    public Shape with(int axis, Dim dim) {
        List<Dim> changed = new ArrayList<>(dims);
        changed.set(axis, dim);
        return new Shape(changed);
    }

    /** The first {@code count} axes. */
    public Shape take(int count) {
        return new Shape(dims.subList(0, count));
    }

    /** Without the first {@code count} axes. */
    public Shape drop(int count) {
        return new Shape(dims.subList(count, rank()));
    }

    public Shape concat(Shape trailing) {
        return new Shape(Stream.concat(dims.stream(), trailing.dims.stream()).toList());
    }

    public Shape select(List<Integer> axes) {
        return new Shape(Each.map(axes, dims::get));
    }

    public Shape map(UnaryOperator<Dim> change) {
        return new Shape(Each.map(dims, change));
    }

    public List<Integer> axes() {
        return rank() <= AXES.size()
                ? AXES.subList(0, rank())
                : IntStream.range(0, rank()).boxed().toList();
    }

    public boolean isStatic() {
        for (Dim dim : dims) {
            if (!dim.isStatic()) {
                return false;
            }
        }
        return true;
    }

    public Dim count() {
        Dim count = Dim.ONE;
        for (Dim dim : dims) {
            count = count.times(dim);
        }
        return count;
    }

    /** The product of the static dimensions, as a float so that it cannot overflow. */
    public double staticCount() {
        double count = 1;
        for (int axis = 0; axis < dims.size(); axis++) {
            Dim dim = dims.get(axis);
            count *= dim.isStatic() ? (double) dim.value() : 1;
        }
        return count;
    }

    /** As a type is written: {@code tensor[2x3]}. */
    public String asType() {
        return rank() == 0 ? "tensor[]" : "tensor[" + this + "]";
    }

    /** {@code 2x3}, {@code ?x3}, {@code n x k}; rank 0 is {@code []}. */
    @Override
    public String toString() {
        boolean named = dims.stream().anyMatch(dim -> !dim.isStatic() && !dim.isUnknown());
        return rank() == 0 ? "[]" : dims.stream().map(Dim::toString).collect(joining(named ? " x " : "x"));
    }

    /** What the actual shapes have where the declared ones have this symbol. */
    public static Dim valueOf(Symbol symbol, List<Shape> declared, List<Shape> actual) {
        Dim wanted = Dim.of(symbol);
        int position =
                Each.positions(declared, shape -> shape.dims.contains(wanted)).getFirst();
        return actual.get(position).dim(declared.get(position).dims.indexOf(wanted));
    }
}
