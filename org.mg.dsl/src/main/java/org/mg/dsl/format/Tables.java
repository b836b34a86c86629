package org.mg.dsl.format;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.stream.Stream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Formats a literal of plain numbers. One that takes several lines keeps its columns, and moves as a whole. */
final class Tables {
    private Tables() {}

    /**
     * @param indent of the line that the literal is to start on
     * @param column at which it is to start
     */
    static String format(Span table, int indent, int column) {
        List<String> rows = table.text().lines().toList();
        if (rows.size() == 1) {
            return CharMatcher.whitespace()
                    .removeFrom(rows.getFirst())
                    .replace(",", ", ")
                    .replace(", ]", ",]");
        }
        SourceFile file = table.file();
        boolean hangs = rows.getFirst().matches("[\\[\\s]*(#.*)?");
        int oldColumn = file.text().codePointCount(file.lineStart(table.line() - 1), table.start());
        int shift = hangs ? indent - indentOf(file.line(table.line() - 1)) : column - oldColumn;
        Stream<String> moved =
                rows.stream().skip(1).map(row -> " ".repeat(Math.max(0, indentOf(row) + shift)) + row.strip());
        return Stream.concat(Stream.of(rows.getFirst()), moved)
                .map(String::stripTrailing)
                .collect(joining(file.lineBreak()));
    }

    private static int indentOf(String line) {
        return line.length() - line.stripLeading().length();
    }
}
