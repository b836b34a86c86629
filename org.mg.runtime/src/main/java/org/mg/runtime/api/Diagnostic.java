package org.mg.runtime.api;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * An error or a warning, as {@code mgc check --format json} gives it.
 *
 * @param code the kind of problem, which docs/errors.md explains; unlike the message, it never changes
 * @param labels the operands with their shapes, and other places that have to do with it
 */
public record Diagnostic(
        boolean isError, String code, String message, Place place, List<Label> labels, Optional<String> hint) {

    /** A stretch of text. Lines and columns count from 1, in UTF-16 units, and the end is exclusive. */
    public record Place(String path, int line, int column, int endLine, int endColumn) {}

    /** A remark on a place. */
    public record Label(Place place, String text) {}

    public Diagnostic {
        labels = List.copyOf(labels);
    }

    static Diagnostic of(org.mg.dsl.source.Diagnostic found) {
        return new Diagnostic(
                found.isError(),
                found.problem().code(),
                found.message(),
                placeOf(found.span()),
                Each.map(found.labels(), label -> new Label(placeOf(label.span()), label.text())),
                found.hint());
    }

    private static Place placeOf(Span span) {
        SourceFile file = span.file();
        return new Place(
                file.name(),
                span.line(),
                file.columnOf(span.start()) + 1,
                file.lineOf(span.end()) + 1,
                file.columnOf(span.end()) + 1);
    }

    /** {@code PATH:LINE: error: MESSAGE}, or the same with {@code warning}. */
    @Override
    public String toString() {
        return place.path + ":" + place.line + (isError ? ": error: " : ": warning: ") + message;
    }
}
