package org.mg.dsl.ui.navigation;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.hyperlink.AbstractHyperlinkDetector;
import org.eclipse.jface.text.hyperlink.IHyperlink;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Location;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.syntax.SourceLine;

/**
 * F3 and Ctrl+click. Every name is offered as a link, because Eclipse asks on the UI thread, which must not wait for
 * the server. The target is looked up on the click.
 */
public final class DefinitionLinks extends AbstractHyperlinkDetector {
    private static final Pattern STRING_OR_COMMENT = Pattern.compile("\"[^\"]*\"|#.*");

    private final Query query = Query.reporting();

    @Override
    public IHyperlink @Nullable [] detectHyperlinks(ITextViewer viewer, IRegion at, boolean canShowSeveral) {
        return OpenDocuments.get()
                .find(viewer.getDocument())
                .flatMap(document ->
                        linkable(document.text(), at.getOffset()).map(region -> new Link(query, document, region)))
                .map(link -> new IHyperlink[] {link})
                .orElse(null);
    }

    /** A name, or a string, which may be an imported file's. */
    private static Optional<IRegion> linkable(IDocument text, int offset) {
        SourceLine line = SourceLine.at(text, offset);
        if (line.isCode(offset)) {
            return Optional.of(line.wordAt(offset)).filter(word -> word.getLength() > 0);
        }
        int column = offset - line.offset();
        return STRING_OR_COMMENT
                .matcher(line.text())
                .results()
                .filter(found -> found.start() < column
                        && column < found.end()
                        && found.group().startsWith("\""))
                .<IRegion>map(string -> new Region(
                        line.offset() + string.start() + 1, string.group().length() - 2))
                .findAny();
    }

    private record Link(Query query, MgDocument document, IRegion region) implements IHyperlink {
        @Override
        public void open() {
            query.ask(
                    document,
                    (server, text) -> server.getTextDocumentService()
                            .definition(
                                    new DefinitionParams(text.id(), text.lines().position(region.getOffset()))),
                    (lines, found) -> reveal(found == null ? List.of() : found.getLeft()));
        }

        private static void reveal(List<? extends Location> definitions) {
            if (definitions.isEmpty()) {
                Ui.showStatus("There is no declaration to open here.");
                return;
            }
            Location first = definitions.getFirst();
            WorkspaceFiles.path(first.getUri()).ifPresent(path -> Editors.reveal(path, first.getRange()));
        }

        @Override
        public IRegion getHyperlinkRegion() {
            return region;
        }

        @Override
        public String getHyperlinkText() {
            return "Open Declaration";
        }

        @Override
        public @Nullable String getTypeLabel() {
            return null;
        }
    }
}
