package org.mg.dsl.ide;

import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;

/** One version of a file that is open in the editor. */
record Document(String uri, int version, SourceFile file) {
    /** @param folder what paths start from in a file that has never been saved */
    static Document open(String uri, int version, String text, Path folder) {
        return new Document(
                uri,
                version,
                pathOf(uri)
                        .map(path -> SourceFile.of(path, text))
                        .orElseGet(() -> SourceFile.unsaved(uri, folder, text)));
    }

    static Optional<Path> pathOf(String uri) {
        try {
            // Some editors leave spaces unescaped, and Java's own parsing of file URIs refuses non-ASCII text.
            URI parsed = URI.create(uri.replace(" ", "%20"));
            return "file".equals(parsed.getScheme()) && parsed.getPath() != null
                    ? Optional.of(Path.of(parsed.getPath()).normalize())
                    : Optional.empty();
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    Document edited(int newVersion, List<TextDocumentContentChangeEvent> changes) {
        SourceFile edited = file;
        for (TextDocumentContentChangeEvent change : changes) {
            Range range = change.getRange();
            edited = range == null
                    ? edited.withText(change.getText())
                    : Edit.apply(edited, List.of(new Edit(Positions.span(edited, range), change.getText())));
        }
        return new Document(uri, newVersion, edited);
    }
}
