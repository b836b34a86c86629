package org.mg.dsl.ui.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;

/** One line of a document, without its line break. */
public record SourceLine(int offset, String text) {
    private static final Pattern CODE = Pattern.compile("(?:[^\"#]++|\"[^\"]*+\")*+");

    public static SourceLine at(IDocument document, int offset) {
        return between(document, offset, offset).getFirst();
    }

    /** The lines from the one that holds {@code start} to the one that holds {@code end}. */
    public static List<SourceLine> between(IDocument document, int start, int end) {
        try {
            var lines = new ArrayList<SourceLine>();
            int last = document.getLineOfOffset(end);
            for (int number = document.getLineOfOffset(start); number <= last; number++) {
                IRegion line = document.getLineInformation(number);
                lines.add(new SourceLine(line.getOffset(), document.get(line.getOffset(), line.getLength())));
            }
            return lines;
        } catch (BadLocationException e) {
            throw new IllegalArgumentException(start + " to " + end + " is outside the document", e);
        }
    }

    public String before(int documentOffset) {
        return text.substring(0, column(documentOffset));
    }

    public String after(int documentOffset) {
        return text.substring(column(documentOffset));
    }

    public String indentation() {
        return text.substring(0, text.length() - text.stripLeading().length());
    }

    /** False inside a string or a comment. */
    public boolean isCode(int documentOffset) {
        return CODE.matcher(before(documentOffset)).matches();
    }

    /** The name that touches the offset; it is empty if there is none. */
    public IRegion wordAt(int documentOffset) {
        int start = column(documentOffset);
        int end = start;
        while (start > 0 && isWordPart(text.codePointBefore(start))) {
            start = text.offsetByCodePoints(start, -1);
        }
        while (end < text.length() && isWordPart(text.codePointAt(end))) {
            end = text.offsetByCodePoints(end, 1);
        }
        return new Region(offset + start, end - start);
    }

    private int column(int documentOffset) {
        return Math.min(documentOffset - offset, text.length());
    }

    private static boolean isWordPart(int character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }
}
