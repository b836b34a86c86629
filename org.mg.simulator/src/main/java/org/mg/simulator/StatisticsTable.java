package org.mg.simulator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.mg.simulator.KernelStatistics.Global;

final class StatisticsTable {
    /** The heading takes two lines. */
    private record Column(String above, String below, Function<KernelStatistics, Object> value) {
        List<String> cells(List<KernelStatistics> rows) {
            return Stream.concat(
                            Stream.of(above, below), rows.stream().map(value).map(String::valueOf))
                    .toList();
        }
    }

    private static final List<Column> COLUMNS = List.of(
            new Column("", "kernel", KernelStatistics::kernel),
            new Column("", "launches", KernelStatistics::launches),
            new Column("global", "bytes read", row -> row.globalRead().bytes()),
            new Column("global", "bytes written", row -> row.globalWritten().bytes()),
            new Column("32-byte", "sectors", row -> global(row).sectors()),
            new Column("", "coalescing", row -> (int) (100 * global(row).coalescing()) + "%"),
            new Column("shared", "values read", row -> row.sharedRead().values()),
            new Column("shared", "values written", row -> row.sharedWritten().values()),
            new Column(
                    "bank",
                    "conflicts",
                    row -> row.sharedRead().plus(row.sharedWritten()).bankConflicts()),
            new Column("fused", "multiply-adds", KernelStatistics::multiplyAdds));

    private StatisticsTable() {}

    private static Global global(KernelStatistics row) {
        return row.globalRead().plus(row.globalWritten());
    }

    static String of(List<KernelStatistics> kernels) {
        List<KernelStatistics> rows = new ArrayList<>(kernels);
        rows.add(KernelStatistics.total(kernels));
        List<StringBuilder> lines =
                Stream.generate(StringBuilder::new).limit(rows.size() + 2L).toList();
        for (Column column : COLUMNS) {
            List<String> cells = column.cells(rows);
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            String format = column.equals(COLUMNS.getFirst()) ? "%-" + width + "s" : "  %" + width + "s";
            for (int line = 0; line < lines.size(); line++) {
                lines.get(line).append(format.formatted(cells.get(line)));
            }
        }
        return "Counts from the simulator (not timings):\n" + String.join("\n", lines) + "\n";
    }
}
