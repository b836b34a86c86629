package org.mg.dsl.data.csv;

import org.mg.dsl.source.UnreadableFileException;

/** The file can be read in two ways, so no other guess may take the place of this refusal. */
final class Ambiguity extends UnreadableFileException {
    private static final long serialVersionUID = 1;

    Ambiguity(Row row, int index, String what) {
        super(row.place(index) + ": " + what);
    }
}
