package org.mg.dsl.ui.assist;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
import org.mg.dsl.ui.debug.Frame;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.syntax.SourceLine;

/** The shape, or the signature and documentation, under the mouse; and under the caret on F2. While debugging, the value too. */
public final class SourceHover implements ITextHover, ITextHoverExtension {
    private static final Pattern FIELD_PATH = Pattern.compile("[\\p{L}_][\\p{L}\\w.]*$");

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
                .map(content -> valueAt(viewer, region)
                                .map(value -> "```\n" + value + "\n```\n\n")
                                .orElse("")
                        + content.getValue().strip())
                .orElse(null);
    }

    /** Of the name, with the records that it is a field of, in the debugger's frame. */
    private static Optional<String> valueAt(ITextViewer viewer, IRegion name) {
        int end = name.getOffset() + name.getLength();
        Matcher path =
                FIELD_PATH.matcher(SourceLine.at(viewer.getDocument(), end).before(end));
        Optional<Path> file = OpenDocuments.get().find(viewer.getDocument()).map(MgDocument::path);
        return Display.getCurrent() == null && path.find()
                ? Frame.selected()
                        .filter(frame -> file.equals(Optional.of(frame.source())))
                        .flatMap(frame -> Answers.ifPrompt(frame.evaluate(path.group())))
                        .filter(value -> !value.getReferenceTypeName().equals("function"))
                        .map(value -> path.group() + " = " + value.getValueString())
                : Optional.empty();
    }

    @Override
    public IInformationControlCreator getHoverControlCreator() {
        return MarkdownControl::new;
    }
}
