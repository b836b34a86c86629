package org.mg.dsl.query;

import org.mg.dsl.source.Edit;

/** Something that could stand at the cursor. */
public record Completion(Kind kind, Edit edit, String detail, String documentation) {
    public enum Kind {
        VALUE,
        FIELD,
        DIMENSION,
        TYPE,
        FUNCTION,
        KEYWORD,
        FILE,
        FOLDER
    }
}
