package org.mg.dsl.data;

import java.util.Optional;

/**
 * Where a table's numbers are.
 *
 * @param header the row that names the columns, or else the nearest title
 * @param first the first row of data
 * @param start the index of the first column of data; those before it are empty, or hold the row labels
 */
record Layout(Optional<Row> header, Row first, int start, boolean hasRowLabels) {}
