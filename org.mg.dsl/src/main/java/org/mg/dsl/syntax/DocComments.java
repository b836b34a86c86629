package org.mg.dsl.syntax;

import static java.util.stream.Collectors.joining;

import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Finds the comment lines directly above a {@code def} or a {@code let}. */
public final class DocComments {
    private DocComments() {}

    /** Only a let or a param has documentation: the comment above a def's parameter is about the def. */
    public static String ofValue(Span name) {
        String before = name.file().text().substring(name.lines().start(), name.start());
        return before.strip().matches("(let|param)\\b[^=]*") ? above(name) : "";
    }

    /** The lines of a statement, with its documentation. */
    public static Span linesWith(Span statement) {
        SourceFile file = statement.file();
        int line = file.lineOf(statement.start());
        while (line > 0 && file.line(line - 1).strip().startsWith("#")) {
            line--;
        }
        return new Span(file, file.lineStart(line), statement.lines().end());
    }

    public static String above(Span declaration) {
        return new Span(
                        declaration.file(),
                        linesWith(declaration).start(),
                        declaration.lines().start())
                .text()
                .lines()
                .map(line -> line.strip().substring(1).strip())
                .collect(joining("\n"));
    }
}
