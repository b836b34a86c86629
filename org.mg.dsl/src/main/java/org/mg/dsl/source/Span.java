package org.mg.dsl.source;

import com.google.common.collect.Lists;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A stretch of source text; {@code end} is exclusive.
 *
 * @param callers how the code here was reached, once it has been inlined. Spans of the same text are equal whatever their callers.
 */
public record Span(SourceFile file, int start, int end, Callers callers) {
    public Span(SourceFile file, int start, int end) {
        this(file, start, end, Callers.NONE);
    }

    /** With more callers, outside its own. */
    public Span within(Callers outer) {
        return outer.isEmpty() ? this : new Span(file, start, end, callers.then(outer));
    }

    /** The call that is farthest out among its callers. */
    public Optional<Span> outermostCall() {
        return callers.isEmpty()
                ? Optional.empty()
                : Optional.of(callers.frames().getLast().site());
    }

    /** Without callers. */
    public Span alone() {
        return callers.isEmpty() ? this : new Span(file, start, end);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Span span && start == span.start && end == span.end && file.equals(span.file);
    }

    @Override
    public int hashCode() {
        return 31 * (31 * file.hashCode() + start) + end;
    }

    public Span to(Span last) {
        return new Span(file, start, last.end);
    }

    public String text() {
        return file.text().substring(start, end);
    }

    /** The text on one line, cut after so many characters. */
    public String excerpt(int most) {
        int cut = Math.min(end, start + most);
        cut -= cut < end && Character.isLowSurrogate(file.text().charAt(cut)) ? 1 : 0;
        return file.text().substring(start, cut).replaceAll("\\s+", " ") + (cut < end ? " ..." : "");
    }

    public int length() {
        return end - start;
    }

    /** The first line, counted from 1. */
    public int line() {
        return file.lineOf(start) + 1;
    }

    /** {@code PATH:LINE:COLUMN}, counted from 1. */
    @Override
    public String toString() {
        return file.name() + ":" + line() + ":" + (file.columnOf(start) + 1);
    }

    public boolean contains(Span inner) {
        return file.equals(inner.file) && start <= inner.start && inner.end <= end;
    }

    /** Whether the two overlap or meet, as a cursor does at either end of a word. */
    public boolean touches(Span other) {
        return start <= other.end && other.start <= end;
    }

    /** The whole lines that it lies on, with the last one's line break. */
    public Span lines() {
        return new Span(file, file.lineStart(file.lineOf(start)), file.offsetOf(file.lineOf(end) + 1, 0));
    }

    /** Of items in the order of the text, those that start in the range. */
    public static <T> List<T> startingIn(List<T> items, Function<T, Span> spans, Span range) {
        return items.subList(countBefore(items, spans, range.start), countBefore(items, spans, range.end));
    }

    /** Of items in the order of the text, the one that holds the offset, or else ends there. */
    public static <T> Optional<T> around(List<T> items, Function<T, Span> spans, int offset) {
        int count = countBefore(items, spans, offset + 1);
        return count == 0
                ? Optional.empty()
                : Optional.of(items.get(count - 1)).filter(item -> offset <= spans.apply(item).end);
    }

    private static <T> int countBefore(List<T> items, Function<T, Span> spans, int offset) {
        // An odd key equals no doubled start, so the search ends between the items.
        return -1
                - Collections.binarySearch(Lists.transform(items, item -> 2 * spans.apply(item).start), 2 * offset - 1);
    }
}
