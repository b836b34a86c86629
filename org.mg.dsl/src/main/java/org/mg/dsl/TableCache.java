package org.mg.dsl;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.mg.dsl.data.CsvReader;
import org.mg.dsl.data.Header;
import org.mg.dsl.data.Table;
import org.mg.dsl.source.UnreadableFileException;

/** Keeps tables that have been read, so that an editor does not read a large file again at every key. */
final class TableCache {
    private static final long MAX_ELEMENTS = 1L << 25;

    /** A copy can keep the time of modification, but not that of the change. */
    private record Version(Path file, Object changed, long bytes, Header header) {}

    private final Cache<Version, Table> tables = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MAX_ELEMENTS)
            .<Version, Table>weigher((_, table) -> table.values().length())
            .build();

    Table read(Path file, Header header) throws UnreadableFileException {
        try {
            Version version =
                    new Version(file.toRealPath(), Files.getAttribute(file, "unix:ctime"), Files.size(file), header);
            Table table = tables.getIfPresent(version);
            if (table == null) {
                table = CsvReader.read(file, header);
                tables.put(version, table);
            }
            return table;
        } catch (IOException e) {
            throw new UnreadableFileException(e);
        }
    }
}
