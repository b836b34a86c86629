package org.mg.tests.gpu;

import static java.lang.Long.parseLong;

import org.mg.tests.support.Run;

/** Some of the counts in the last row of {@code --stats}. */
record SimulatorTotals(long launches, long bytesWritten, long sharedReads, long bankConflicts) {
    static SimulatorTotals of(Run run) {
        String row = run.succeeded()
                .err()
                .lines()
                .filter(line -> line.startsWith("total"))
                .findFirst()
                .orElseThrow();
        String[] cells = row.split(" +", -1);
        return new SimulatorTotals(parseLong(cells[1]), parseLong(cells[3]), parseLong(cells[6]), parseLong(cells[8]));
    }
}
