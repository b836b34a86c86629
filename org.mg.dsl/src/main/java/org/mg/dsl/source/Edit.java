package org.mg.dsl.source;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A change to a file: this text takes the place of the span. */
public record Edit(Span span, String text) {
    public static Edit before(Span span, String text) {
        return new Edit(new Span(span.file(), span.start(), span.start()), text);
    }

    public static Edit after(Span span, String text) {
        return new Edit(new Span(span.file(), span.end(), span.end()), text);
    }

    /** The file with edits that do not overlap. */
    public static SourceFile apply(SourceFile file, List<Edit> edits) {
        List<String> parts = new ArrayList<>();
        int copied = 0;
        for (Edit edit : inOrder(edits)) {
            parts.add(file.text().substring(copied, edit.span.start()));
            parts.add(edit.text);
            copied = edit.span.end();
        }
        parts.add(file.text().substring(copied));
        int start = edits.stream().mapToInt(edit -> edit.span.start()).min().orElse(0);
        return file.withText(String.join("", parts), new Span(file, start, copied));
    }

    public static List<Edit> inOrder(List<Edit> edits) {
        return edits.stream()
                .sorted(Comparator.comparingInt((Edit edit) -> edit.span.start())
                        .thenComparingInt(edit -> edit.span.end()))
                .toList();
    }

    /** Where the text that starts at the offset stands after the edits. */
    public static int moved(int offset, List<Edit> edits) {
        return offset
                + edits.stream()
                        .filter(edit -> edit.span.end() <= offset)
                        .mapToInt(edit -> edit.text.length() - edit.span.length())
                        .sum();
    }
}
