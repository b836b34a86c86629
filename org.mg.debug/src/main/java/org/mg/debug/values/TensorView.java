package org.mg.debug.values;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Longs;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.mg.charts.Extent;
import org.mg.charts.Numerals;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;
import org.mg.runtime.Array;
import org.mg.runtime.Capture;

/** A captured tensor, or a part of it that some leading indices pick. */
public final class TensorView implements Shown {
    /** So few elements say more than their range and mean would. */
    private static final int WRITTEN_OUT = 4;

    private final Capture capture;
    private final long offset;
    private final List<Long> shape;
    private final List<String> axes;
    private final List<String> levels;
    private final Supplier<Statistics> statistics =
            Suppliers.memoize(() -> read(elements -> Statistics.of(elements, count())));

    private TensorView(Capture capture, long offset, List<Long> shape, List<String> axes, List<String> levels) {
        this.capture = capture;
        this.offset = offset;
        this.shape = shape;
        this.axes = axes;
        this.levels = levels;
    }

    /** @param levels the texts that the elements stand for, if they do */
    static TensorView of(Capture capture, Shape declared, List<String> levels) {
        List<String> axes = Each.map(declared.dims(), dim -> dim.isStatic() || dim.isUnknown() ? "" : dim.toString());
        return new TensorView(capture, 0, Longs.asList(capture.shape()), axes, levels);
    }

    public static TensorView of(Capture capture) {
        return of(capture, Shape.ofSizes(capture.shape()), List.of());
    }

    public List<Long> shape() {
        return shape;
    }

    /** The name of each dimension, or an empty one. */
    public List<String> axes() {
        return axes;
    }

    public long count() {
        return Array.count(Longs.toArray(shape));
    }

    public Statistics statistics() {
        return statistics.get();
    }

    /** Without the first axis. */
    public TensorView row(long index) {
        checkArgument(
                index >= 0 && index < shape.getFirst(),
                "the index %s is outside a dimension of %s",
                index,
                shape.getFirst());
        return new TensorView(
                capture,
                offset + index * (count() / shape.getFirst()),
                shape.subList(1, shape.size()),
                axes.subList(1, axes.size()),
                levels);
    }

    /** The elements are by row-major position, and last only as long as the call. */
    public <T> T read(Function<LongToDoubleFunction, T> reader) {
        return capture.read(elements -> reader.apply(offset == 0 ? elements : i -> elements.applyAsDouble(offset + i)));
    }

    public Array toArray(ElementType precision) {
        return new Array(
                Longs.toArray(shape),
                read(elements ->
                        LongStream.range(0, count()).mapToDouble(elements).toArray()),
                precision);
    }

    /** An element as text. */
    public String spell(double value, DoubleFunction<String> numeral) {
        return value >= 0 && value < levels.size() ? '"' + levels.get((int) value) + '"' : numeral.apply(value);
    }

    /** How many finite elements lie in each of so many equal parts of their range. */
    public List<Long> histogram(int bins) {
        Extent extent = statistics().extent();
        return Longs.asList(read(elements -> {
            long[] counts = new long[bins];
            for (long i = 0, count = count(); i < count; i++) {
                double value = elements.applyAsDouble(i);
                if (Double.isFinite(value)) {
                    counts[Math.min(bins - 1, (int) (extent.fraction(value) * bins))]++;
                }
            }
            return counts;
        }));
    }

    @Override
    public String type() {
        return (levels.isEmpty() ? "tensor[" : "text[") + sizes() + "]";
    }

    @Override
    public String summary() {
        return shape.isEmpty() ? contents() : sizes() + ": " + contents();
    }

    @Override
    public String contents() {
        if (count() == 0) {
            return "no elements";
        }
        return count() <= WRITTEN_OUT
                ? literal()
                : levels.isEmpty() ? statistics().text() : spell(capture.get(offset), Numerals::of) + ", …";
    }

    private String literal() {
        return shape.isEmpty()
                ? spell(capture.get(offset), Numerals::of)
                : LongStream.range(0, shape.getFirst())
                        .mapToObj(index -> row(index).literal())
                        .collect(joining(", ", "[", "]"));
    }

    private String sizes() {
        return shape.stream().map(String::valueOf).collect(joining("x"));
    }
}
