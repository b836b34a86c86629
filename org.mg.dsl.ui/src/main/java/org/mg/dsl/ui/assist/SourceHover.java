package org.mg.dsl.ui.assist;

import java.util.Optional;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextHover;
import org.eclipse.jface.text.ITextHoverExtension;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.swt.widgets.Display;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.syntax.SourceLine;

/** The shape, or the signature and documentation, under the mouse; and under the caret on F2. */
public final class SourceHover implements ITextHover, ITextHoverExtension {
    private final DeferredOperation<Hover> onKey = new DeferredOperation<>(ISourceViewer.INFORMATION);

    @Override
    public IRegion getHoverRegion(ITextViewer viewer, int offset) {
        IRegion word = SourceLine.at(viewer.getDocument(), offset).wordAt(offset);
        return word.getLength() > 0 && offset < word.getOffset() + word.getLength() ? word : new Region(offset, 0);
    }

    @Override
    @SuppressWarnings("deprecation") // The interface demands it.
    public @Nullable String getHoverInfo(ITextViewer viewer, IRegion region) {
        DocumentRequest<Hover> request = (server, text) -> server.getTextDocumentService()
                .hover(new HoverParams(text.id(), text.lines().position(region.getOffset())));
        Optional<Hover> hover = Display.getCurrent() != null
                ? onKey.answer(viewer, request)
                : OpenDocuments.get()
                        .find(viewer.getDocument())
                        .flatMap(document -> Answers.ifPrompt(document.ask(request)));
        return hover.map(found -> found.getContents().getRight())
                .map(content -> content.getValue().strip())
                .orElse(null);
    }

    @Override
    public IInformationControlCreator getHoverControlCreator() {
        return MarkdownControl::new;
    }
}
