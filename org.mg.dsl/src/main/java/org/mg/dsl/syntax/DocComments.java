package org.mg.dsl.syntax;

import java.util.ArrayDeque;
import java.util.Deque;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Finds the comment lines directly above a {@code def} or a {@code let}. */
public final class DocComments {
    private DocComments() {}

    public static String above(Span declaration) {
        SourceFile file = declaration.file();
        Deque<String> lines = new ArrayDeque<>();
        for (int line = file.lineOf(declaration.start()) - 1; line >= 0; line--) {
            String text = file.line(line).strip();
            if (!text.startsWith("#")) {
                break;
            }
            lines.addFirst(text.substring(1).strip());
        }
        return String.join("\n", lines);
    }
}
