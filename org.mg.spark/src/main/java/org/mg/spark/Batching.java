package org.mg.spark;

import com.google.common.collect.Iterators;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** How rows become tensors. The columns are selected as doubles, in the order of the parts. */
record Batching(List<Part> parts) implements Serializable {
    /** The name of a batch's first dimension. */
    static final String ROWS = "rows";

    private static final int MAX_ROWS = 4096;
    private static final int MAX_ELEMENTS = 1 << 20;

    /** One tensor: of so many columns, or of one that holds arrays. */
    record Part(List<String> columns, boolean isArray, List<Integer> rowShape) implements Serializable {
        static Optional<Part> of(Input input) {
            return switch (input) {
                case Input.Scalar(String column) -> Optional.of(new Part(List.of(column), false, List.of()));
                case Input.Scalars(List<String> columns) ->
                    Optional.of(new Part(columns, false, List.of(columns.size())));
                case Input.Array(String column, int length) ->
                    Optional.of(new Part(List.of(column), true, List.of(length)));
                case Input.Fixed _ -> Optional.empty();
            };
        }

        int width() {
            return rowShape.isEmpty() ? 1 : rowShape.getFirst();
        }

        String type() {
            return "tensor[" + ROWS + (rowShape.isEmpty() ? "" : " x " + width()) + "]";
        }
    }

    /** Fails for a column that is missing, or holds no numbers. */
    List<Column> selection(Dataset<?> data) {
        List<Column> selection = new ArrayList<>();
        for (Part part : parts) {
            for (String name : part.columns) {
                if (!List.of(data.columns()).contains(name)) {
                    throw new IllegalArgumentException(
                            "there is no column '" + name + "' among " + List.of(data.columns()));
                }
                DataType type = data.schema().apply(name).dataType();
                if (part.isArray
                        ? !(type instanceof ArrayType array && isNumber(array.elementType()))
                        : !isNumber(type)) {
                    throw new IllegalArgumentException("column '" + name + "' is " + type.simpleString() + ", where "
                            + (part.isArray ? "an array of numbers" : "a number") + " is needed");
                }
                selection.add(
                        data.col("`" + name.replace("`", "``") + "`").cast(part.isArray ? "array<double>" : "double"));
            }
        }
        return selection;
    }

    private static boolean isNumber(DataType type) {
        return type instanceof NumericType || type instanceof BooleanType;
    }

    /** Reads one batch at a time, so a partition need not fit in memory. */
    Iterator<List<Row>> batches(Iterator<Row> rows) {
        int size =
                Math.clamp(MAX_ELEMENTS / parts.stream().mapToInt(Part::width).sum(), 1, MAX_ROWS);
        return Iterators.partition(rows, size);
    }

    /** A tensor for each part, from the rows' first columns. */
    List<Packed> tensors(List<Row> rows) {
        List<Packed> tensors = new ArrayList<>();
        int first = 0;
        for (Part part : parts) {
            int width = part.width();
            double[] values = new double[rows.size() * width];
            for (int i = 0; i < rows.size(); i++) {
                read(part, rows.get(i), first, values, i * width);
            }
            tensors.add(new Packed.Dense(
                    part.rowShape.isEmpty() ? new long[] {rows.size()} : new long[] {rows.size(), width}, values));
            first += part.columns.size();
        }
        return tensors;
    }

    private static void read(Part part, Row row, int column, double[] into, int start) {
        int width = part.width();
        if (!part.isArray) {
            for (int j = 0; j < width; j++) {
                into[start + j] = row.isNullAt(column + j) ? Double.NaN : row.getDouble(column + j);
            }
            return;
        }
        List<@Nullable Double> array =
                row.isNullAt(column) ? Collections.nCopies(width, Double.NaN) : row.getList(column);
        if (array.size() != width) {
            throw new IllegalArgumentException("column '" + part.columns.getFirst() + "' has an array of "
                    + array.size() + " elements, where " + width + " are needed");
        }
        int position = start;
        for (Double element : array) {
            into[position++] = element == null ? Double.NaN : element;
        }
    }
}
