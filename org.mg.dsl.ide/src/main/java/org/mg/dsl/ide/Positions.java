package org.mg.dsl.ide;

import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Between offsets and the protocol's positions. Both count UTF-16 units. */
final class Positions {
    private Positions() {}

    static int offset(SourceFile file, Position position) {
        return file.offsetOf(position.getLine(), position.getCharacter());
    }

    static Span span(SourceFile file, Range range) {
        int start = offset(file, range.getStart());
        return new Span(file, start, Math.max(start, offset(file, range.getEnd())));
    }

    static TextEdit edit(Edit edit) {
        return new TextEdit(range(edit.span()), edit.text());
    }

    static List<TextEdit> edits(List<Edit> edits) {
        return Each.map(Edit.inOrder(edits), Positions::edit);
    }

    static Range range(Span span) {
        return new Range(position(span.file(), span.start()), position(span.file(), span.end()));
    }

    private static Position position(SourceFile file, int offset) {
        return new Position(file.lineOf(offset), file.columnOf(offset));
    }
}
