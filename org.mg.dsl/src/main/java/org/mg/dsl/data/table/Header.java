package org.mg.dsl.data.table;

/** Whether a table has a row that names its columns, as far as the program says. */
public enum Header {
    UNSTATED,
    PRESENT,
    ABSENT
}
