package org.mg.dsl.data;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.ImmutableDoubleArray;

/** The numbers of a CSV file, row by row. They do not include its row labels. */
public record Table(int rows, int columns, ImmutableDoubleArray values, boolean hadRowLabels) {
    public Table {
        checkArgument(
                (long) rows * columns == values.length(),
                "%s values do not fill %sx%s",
                values.length(),
                rows,
                columns);
    }
}
