package org.mg.dsl.ide;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;

/** One version of a file that is open in the editor. */
record Document(String uri, int version, SourceFile file) {
    /** What a URI may not hold, and some editors leave as it is. */
    private static final Pattern UNESCAPED = Pattern.compile("[ \"<>\\[\\]^`{|}]|%(?!\\p{XDigit}{2})");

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
            // Java's own parsing of file URIs refuses non-ASCII text.
            URI parsed = URI.create(UNESCAPED
                    .matcher(uri)
                    .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0))));
            // Unlike a Path, a File takes the slash before a drive's letter. Only Windows has paths to other hosts.
            String host =
                    File.separatorChar == '\\' && parsed.getAuthority() != null ? "//" + parsed.getAuthority() : "";
            return "file".equals(parsed.getScheme()) && parsed.getPath() != null
                    ? Optional.of(new File(host + parsed.getPath()).toPath().normalize())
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
