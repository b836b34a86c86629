package org.mg.dsl.source;

/** A stretch of source text; {@code end} is exclusive. */
public record Span(SourceFile file, int start, int end) {
    public Span to(Span last) {
        return new Span(file, start, last.end);
    }

    public String text() {
        return file.text().substring(start, end);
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
}
