package org.mg.dsl.data.table;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * What is known of a table, apart from its values. Those are in a {@link ValueFile}, row by row. Row labels are left out.
 *
 * @param remarks what was left out, in sentences
 * @param objection why it is no plain matrix of numbers, or empty
 */
public record Table(long rows, List<Column> columns, List<String> remarks, String objection) {
    public static final String ROW_LABELS = "The file's first column labels the rows, and is left out.";

    public Table objecting(String reason) {
        return new Table(rows, columns, remarks, reason);
    }

    /** A name for each column: {@code c0} where it has none, and {@code a_2} for a second {@code a}. */
    public static List<String> distinctNames(List<String> written) {
        Set<String> taken = new HashSet<>(written);
        Set<String> names = new LinkedHashSet<>();
        for (String name : written) {
            String stem = name.isEmpty() ? "c" + names.size() : name;
            String choice = stem;
            for (int count = 2; names.contains(choice) || (!choice.equals(name) && taken.contains(choice)); count++) {
                choice = stem + "_" + count;
            }
            names.add(choice);
        }
        return List.copyOf(names);
    }
}
