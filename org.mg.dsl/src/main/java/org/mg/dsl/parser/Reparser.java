package org.mg.dsl.parser;

import com.google.common.base.Strings;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;

/**
 * Parses an edited file by parsing only the top-level statements that the edit touches.
 *
 * <p>A top-level line that starts with a reserved word begins a statement whatever stands above it, provided that the
 * braces there balance. So the text between two such lines can be parsed on its own.
 */
public record Reparser(Function<SourceFile, SyntaxTree> parser) {
    private static final Pattern RESERVED = Pattern.compile("(let|def|print)[ \t]");

    public SyntaxTree reparse(SyntaxTree old, SourceFile file) {
        String before = old.file().text();
        int same = Strings.commonPrefix(before, file.text()).length();
        int sameAtEnd = Strings.commonSuffix(before.substring(same), file.text().substring(same))
                .length();
        int growth = file.text().length() - before.length();

        // A boundary counts only if the edit leaves its keyword, and the line break before it, alone.
        List<Stmt> statements = old.statements();
        int first = statements.size() - 1;
        while (first >= 0
                && !(statements.get(first).span().start() + "print ".length() <= same
                        && isBoundary(statements.get(first)))) {
            first--;
        }
        int next = first + 1;
        while (next < statements.size()
                && !(statements.get(next).span().start() > before.length() - sameAtEnd
                        && isBoundary(statements.get(next)))) {
            next++;
        }
        int start = first < 0 ? 0 : statements.get(first).span().start();
        int end = next < statements.size() ? statements.get(next).span().start() : before.length();

        SyntaxTree fragment = parser.apply(file.withText(file.text().substring(start, end + growth)));
        if (!old.isBalanced() || !fragment.isBalanced()) {
            return parser.apply(file);
        }
        Relocation head = new Relocation(file, 0);
        Relocation middle = new Relocation(file, start);
        Relocation tail = new Relocation(file, growth);
        return new SyntaxTree(
                file,
                joined(
                        head.statements(statements.subList(0, Math.max(first, 0))),
                        middle.statements(fragment.statements()),
                        tail.statements(statements.subList(next, statements.size()))),
                joined(
                        head.diagnostics(errorsBetween(old, 0, start)),
                        middle.diagnostics(fragment.errors()),
                        tail.diagnostics(errorsBetween(old, end, before.length()))),
                true);
    }

    private static boolean isBoundary(Stmt statement) {
        Span span = statement.span();
        return span.file().columnOf(span.start()) == 0
                && RESERVED.matcher(span.file().text())
                        .region(span.start(), span.end())
                        .lookingAt();
    }

    private static List<Diagnostic> errorsBetween(SyntaxTree tree, int start, int end) {
        return tree.errors().stream()
                .filter(error -> error.span().start() >= start && error.span().start() < end)
                .toList();
    }

    private static <T> List<T> joined(List<T> head, List<T> middle, List<T> tail) {
        return Stream.of(head, middle, tail).flatMap(List::stream).toList();
    }
}
