package org.mg.dsl.data.table;

import com.google.common.primitives.ImmutableDoubleArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;

/** A table, and the file that holds its values. */
public record StoredTable(Table table, Path values) {
    public long count() {
        return table.rows() * table.columns().size();
    }

    /** All the values, on the heap. */
    public ImmutableDoubleArray read() {
        try {
            return ValueFile.read(values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
