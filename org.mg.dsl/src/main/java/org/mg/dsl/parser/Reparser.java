package org.mg.dsl.parser;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Section;
import org.mg.dsl.syntax.Sections;
import org.mg.dsl.syntax.Stmt;
import org.mg.dsl.syntax.SyntaxTree;

/**
 * Parses an edited file by parsing only the top-level statements that the edit touches.
 *
 * <p>A top-level line that starts with a reserved word begins a statement whatever stands above it, provided that the
 * braces there balance. Such a line is a boundary: the text between two of them can be parsed on its own.
 *
 * @param sectionLength the most statements in a section, where the boundaries allow it. A def gets one to itself.
 */
public record Reparser(Function<SourceFile, SyntaxTree> parser, int sectionLength) {
    private static final Pattern RESERVED = Pattern.compile("(let|def|print)[ \t]");

    public Sections parse(SourceFile file) {
        SyntaxTree tree = parser.apply(file);
        return new Sections(file, tree.isBalanced() ? cut(tree) : List.of(Section.whole(tree)), tree.isBalanced());
    }

    public Sections reparse(Sections old, SourceFile file) {
        if (!old.isBalanced() || file.text().length() > SourceFile.MAX_BYTES) {
            return parse(file);
        }
        int length = old.file().text().length();
        Span changed = old.file().changedIn(file);

        // A boundary counts only if the edit leaves its keyword, and the line break before it, alone.
        int start = boundaryBefore(old, changed.start() - "print ".length());
        int end = boundaryAfter(old, changed.end());
        SyntaxTree fragment = parser.apply(
                file.withText(file.text().substring(start, end + file.text().length() - length)));
        if (!fragment.isBalanced()) {
            return parse(file);
        }
        List<Section> sections = new ArrayList<>(between(old, 0, start));
        sections.addAll(cut(fragment));
        sections.addAll(between(old, end, length));
        return new Sections(file, sections, true);
    }

    private List<Section> cut(SyntaxTree tree) {
        Section whole = Section.whole(tree);
        List<Section> sections = new ArrayList<>();
        int start = 0;
        int count = 0;
        for (Stmt statement : tree.statements()) {
            boolean isDef = statement instanceof Stmt.Def;
            if (count > 0 && (isDef || count >= sectionLength) && isBoundary(statement)) {
                sections.add(whole.between(start, statement.span().start()));
                start = statement.span().start();
                count = 0;
            }
            count += isDef ? sectionLength : 1;
        }
        sections.add(whole.between(start, whole.extent().end()));
        return sections;
    }

    /** The last boundary up to the offset, or the start of the file. */
    private static int boundaryBefore(Sections sections, int offset) {
        for (int i = sections.at(offset); i >= 0; i--) {
            OptionalInt found =
                    boundaries(sections, i).filter(start -> start <= offset).max();
            if (found.isPresent()) {
                return found.getAsInt();
            }
        }
        return 0;
    }

    /** The first boundary past the offset, or the end of the file. */
    private static int boundaryAfter(Sections sections, int offset) {
        for (int i = sections.at(offset); i < sections.list().size(); i++) {
            OptionalInt found =
                    boundaries(sections, i).filter(start -> start > offset).findFirst();
            if (found.isPresent()) {
                return found.getAsInt();
            }
        }
        return sections.file().text().length();
    }

    private static IntStream boundaries(Sections sections, int position) {
        int shift = sections.relocation(position).shift();
        return sections.list().get(position).statements().stream()
                .filter(Reparser::isBoundary)
                .mapToInt(statement -> statement.span().start() + shift);
    }

    private static boolean isBoundary(Stmt statement) {
        Span span = statement.span();
        return span.file().columnOf(span.start()) == 0
                && RESERVED.matcher(span.file().text())
                        .region(span.start(), span.end())
                        .lookingAt();
    }

    /** The sections between two boundaries, of which the first and the last may have to be cut. */
    private static List<Section> between(Sections sections, int start, int end) {
        List<Section> parts = new ArrayList<>();
        for (int i = sections.at(start); start < end && i <= sections.at(end - 1); i++) {
            Section section = sections.list().get(i);
            int shift = sections.relocation(i).shift();
            parts.add(section.between(
                    Math.max(section.extent().start(), start - shift),
                    Math.min(section.extent().end(), end - shift)));
        }
        return parts;
    }
}
