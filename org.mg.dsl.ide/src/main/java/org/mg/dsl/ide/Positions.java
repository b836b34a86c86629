package org.mg.dsl.ide;

import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** Between offsets and the protocol's positions. Both count UTF-16 units. */
final class Positions {
    private Positions() {}

    static int offset(SourceFile file, Position position) {
        return file.offsetOf(position.getLine(), position.getCharacter());
    }

    static Range range(Span span) {
        return new Range(position(span.file(), span.start()), position(span.file(), span.end()));
    }

    private static Position position(SourceFile file, int offset) {
        return new Position(file.lineOf(offset), file.columnOf(offset));
    }
}
