package org.mg.dsl.source;

import java.util.List;

/** The result of reading a file, with what was found wrong in it. */
public interface Diagnosed {
    SourceFile file();

    /** The errors and the warnings. */
    List<Diagnostic> diagnostics();

    default List<Diagnostic> errors() {
        return diagnostics().stream().filter(Diagnostic::isError).toList();
    }

    default boolean hasErrors() {
        return diagnostics().stream().anyMatch(Diagnostic::isError);
    }

    /** The warnings that whoever runs the program should see. */
    default List<Diagnostic> doubts() {
        return diagnostics().stream()
                .filter(diagnostic -> diagnostic.problem().castsDoubtOnResults())
                .toList();
    }
}
