package org.mg.debug.dap;

import static java.util.Objects.requireNonNullElse;

import java.awt.image.BufferedImage;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.mg.charts.Extent;
import org.mg.charts.HeatMap;
import org.mg.charts.Numerals;
import org.mg.charts.Png;
import org.mg.charts.Svg;
import org.mg.debug.run.Refusal;
import org.mg.debug.values.Shown;
import org.mg.debug.values.TensorView;
import org.mg.dsl.util.Each;

/** What a tensor viewer shows: the last two axes as a grid, at chosen indices of the others. A vector is one column. */
final class TensorPages {
    private static final int BINS = 48;
    private static final int MOST_PIXELS = 512;
    private static final int MOST_CELLS = 1 << 20;

    /**
     * Names a tensor, and for the requests that need them, a part of it.
     *
     * @param slice an index for each axis before the last two; one that is missing or too large is the nearest there is
     * @param rows with {@code columns}, how many cells are wanted, or the most pixels of the heat map
     * @param exact whether cells are wanted with all their digits, for copying
     */
    record Request(
            String expression,
            @Nullable Integer frameId,
            @Nullable List<Long> slice,
            long row,
            long column,
            long rows,
            long columns,
            boolean exact,
            @Nullable String path) {}

    /** @param heatMap of the slice, and {@code key} of its colours, as PNG in base 64 */
    record Overview(
            List<Long> shape,
            List<String> axes,
            String summary,
            long rows,
            long columns,
            String low,
            String high,
            List<Long> histogram,
            String heatMap,
            String key) {}

    /** By row. */
    record Cells(List<List<String>> texts, List<List<String>> colours) {}

    private final Request request;
    private final TensorView whole;
    private final TensorView slice;
    private final long rows;
    private final long columns;

    TensorPages(Inspection inspection, Request request) {
        Shown value = inspection.value(request.frameId, request.expression);
        if (!(value instanceof TensorView tensor)) {
            throw new Refusal("'" + request.expression + "' is a " + value.type() + ", not a tensor");
        } else if (tensor.count() == 0) {
            throw new Refusal("'" + request.expression + "' has no elements");
        }
        this.request = request;
        this.whole = tensor;
        Iterator<Long> indices =
                requireNonNullElse(request.slice, List.<Long>of()).iterator();
        TensorView part = tensor;
        while (part.shape().size() > 2) {
            part = part.row(Math.clamp(
                    indices.hasNext() ? indices.next() : 0, 0, part.shape().getFirst() - 1));
        }
        this.slice = part;
        this.rows = part.shape().isEmpty() ? 1 : part.shape().getFirst();
        this.columns = part.count() / rows;
    }

    TensorView whole() {
        return whole;
    }

    Overview overview() {
        Extent extent = whole.statistics().extent();
        return new Overview(
                whole.shape(),
                whole.axes(),
                whole.summary(),
                rows,
                columns,
                extent.isEmpty() ? "" : Numerals.of(extent.low(), 4),
                extent.isEmpty() ? "" : Numerals.of(extent.high(), 4),
                whole.histogram(BINS),
                encoded(slice.read(elements -> new HeatMap(extent)
                        .image(elements, rows, columns, pixels(request.rows), pixels(request.columns)))),
                encoded(HeatMap.key(false)));
    }

    /** A client that shrank the heat map itself could drop the pixel of a NaN. */
    private static int pixels(long wanted) {
        return wanted > 0 ? Math.clamp(wanted, 1, MOST_PIXELS) : MOST_PIXELS;
    }

    private static String encoded(BufferedImage image) {
        return Base64.getEncoder().encodeToString(Png.of(image));
    }

    Cells cells() {
        long top = Math.clamp(request.row, 0, rows);
        long left = Math.clamp(request.column, 0, columns);
        long height = Math.clamp(request.rows, 0, rows - top);
        long width = Math.clamp(request.columns, 0, columns - left);
        if (height * width > MOST_CELLS) {
            throw new Refusal("that is more than a million cells; save the tensor instead");
        }
        List<List<Double>> values = slice.read(elements -> LongStream.range(top, top + height)
                .mapToObj(row -> LongStream.range(left, left + width)
                        .mapToObj(column -> elements.applyAsDouble(row * columns + column))
                        .toList())
                .toList());
        HeatMap heat = new HeatMap(whole.statistics().extent());
        return new Cells(
                each(
                        values,
                        value ->
                                slice.spell(value, request.exact ? Numerals::exact : number -> Numerals.of(number, 4))),
                request.exact ? List.of() : each(values, value -> Svg.colour(heat.colour(value))));
    }

    private static List<List<String>> each(List<List<Double>> values, Function<Double, String> text) {
        return Each.map(values, row -> Each.map(row, text));
    }
}
