package org.mg.dsl.query;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.Edit;

/**
 * Something that could stand at the cursor.
 *
 * @param arguments for a function that still needs its brackets, the names of those that a call must have
 */
public record Completion(Kind kind, Edit edit, String detail, String documentation, Optional<List<String>> arguments) {
    Completion(Kind kind, Edit edit, String detail, String documentation) {
        this(kind, edit, detail, documentation, Optional.empty());
    }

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
