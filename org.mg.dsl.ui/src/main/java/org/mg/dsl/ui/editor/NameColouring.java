package org.mg.dsl.ui.editor;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocumentListener;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextPresentationListener;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.lsp4j.SemanticTokenModifiers;
import org.eclipse.lsp4j.SemanticTokenTypes;
import org.eclipse.lsp4j.SemanticTokensLegend;
import org.eclipse.lsp4j.SemanticTokensParams;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.syntax.Style;
import org.mg.dsl.ui.syntax.StyledSpan;

/** Colours names by what the server says they are. Between answers, the colours move with the text. */
final class NameColouring implements Feature, ITextPresentationListener, IDocumentListener {
    private static final int NUMBERS_PER_TOKEN = 5;

    private final ProjectionViewer viewer;
    private final MgDocument document;
    private final Query query = Query.silent();
    private List<StyledSpan> spans = List.of();

    NameColouring(ProjectionViewer viewer, MgDocument document) {
        this.viewer = viewer;
        this.document = document;
        viewer.addTextPresentationListener(this);
        document.text().addDocumentListener(this);
    }

    @Override
    public void refresh(DocumentAnalysis analysis) {
        query.ask(
                document,
                (server, text) ->
                        server.getTextDocumentService().semanticTokensFull(new SemanticTokensParams(text.id())),
                (lines, tokens) -> show(decode(lines, tokens.getData())));
    }

    @Override
    public void dispose() {
        query.cancel();
        viewer.removeTextPresentationListener(this);
        document.text().removeDocumentListener(this);
    }

    @Override
    public void applyTextPresentation(TextPresentation presentation) {
        IRegion extent = presentation.getExtent();
        if (extent != null) {
            int end = extent.getOffset() + extent.getLength();
            presentation.replaceStyleRanges(StyledSpan.toStyleRanges(spans.stream()
                    .filter(span -> span.end() > extent.getOffset() && span.offset() < end)
                    .toList()));
        }
    }

    @Override
    public void documentAboutToBeChanged(DocumentEvent edit) {
        int start = edit.getOffset();
        int end = start + edit.getLength();
        int growth = requireNonNullElse(edit.getText(), "").length() - edit.getLength();
        spans = spans.stream()
                .filter(span -> span.end() <= start || span.offset() >= end)
                .map(span -> span.end() <= start ? span : span.moved(growth))
                .toList();
    }

    @Override
    public void documentChanged(DocumentEvent edit) {}

    /** Repaints only what differs, since repainting a long file would be felt on each key. */
    private void show(List<StyledSpan> next) {
        Set<StyledSpan> before = new HashSet<>(spans);
        List<StyledSpan> changed = new ArrayList<>();
        next.stream().filter(span -> !before.remove(span)).forEach(changed::add);
        changed.addAll(before);
        spans = next;
        if (!changed.isEmpty()) {
            int start = changed.stream().mapToInt(StyledSpan::offset).min().orElseThrow();
            int end = changed.stream().mapToInt(StyledSpan::end).max().orElseThrow();
            viewer.invalidateTextPresentation(start, end - start);
        }
    }

    private static List<StyledSpan> decode(Lines lines, List<Integer> data) {
        SemanticTokensLegend legend = OpenDocuments.get()
                .server()
                .capabilities()
                .getSemanticTokensProvider()
                .getLegend();
        var spans = new ArrayList<StyledSpan>();
        int line = 0;
        int column = 0;
        for (int i = 0; i < data.size(); i += NUMBERS_PER_TOKEN) {
            line += data.get(i);
            column = data.get(i + 1) + (data.get(i) == 0 ? column : 0);
            Style style = styleOf(legend, data.get(i + 3), data.get(i + 4));
            if (style != null) {
                spans.add(new StyledSpan(lines.start(line) + column, data.get(i + 2), style));
            }
        }
        return spans;
    }

    private static @Nullable Style styleOf(SemanticTokensLegend legend, int type, int modifiers) {
        if (has(legend, modifiers, "carried")) {
            return Style.CARRIED;
        }
        if (has(legend, modifiers, SemanticTokenModifiers.DefaultLibrary)) {
            return Style.BUILTIN;
        }
        return switch (legend.getTokenTypes().get(type)) {
            case SemanticTokenTypes.Function -> Style.FUNCTION;
            case SemanticTokenTypes.Parameter -> Style.PARAMETER;
            case SemanticTokenTypes.TypeParameter, SemanticTokenTypes.Type -> Style.DIMENSION;
            case SemanticTokenTypes.Property -> Style.FIELD;
            default -> null;
        };
    }

    private static boolean has(SemanticTokensLegend legend, int modifiers, String modifier) {
        int bit = legend.getTokenModifiers().indexOf(modifier);
        return bit >= 0 && (modifiers & (1 << bit)) != 0;
    }
}
