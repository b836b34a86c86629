package org.mg.dsl.ui.editor;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.expressions.PropertyTester;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.codemining.AbstractCodeMining;
import org.eclipse.jface.text.codemining.AbstractCodeMiningProvider;
import org.eclipse.jface.text.codemining.ICodeMining;
import org.eclipse.jface.text.codemining.LineContentCodeMining;
import org.eclipse.jface.text.codemining.LineEndCodeMining;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.jface.util.PropertyChangeEvent;
import org.eclipse.lsp4j.InlayHint;
import org.eclipse.lsp4j.InlayHintKind;
import org.eclipse.lsp4j.InlayHintLabelPart;
import org.eclipse.lsp4j.InlayHintParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.ui.IEditorInput;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Snapshot;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.syntax.NearSight;

/** Shows the server's inlay hints, which are shapes and live values, in the lines that are {@link NearSight}. */
public final class ShapeMinings extends AbstractCodeMiningProvider {
    private static final Map<ITextViewer, Refresher> REFRESHERS = new ConcurrentHashMap<>();

    @Override
    public CompletableFuture<List<? extends ICodeMining>> provideCodeMinings(
            ITextViewer viewer, IProgressMonitor monitor) {
        Optional<MgDocument> document = OpenDocuments.get().find(viewer.getDocument());
        Refresher refresher = REFRESHERS.get(viewer);
        if (document.isEmpty() || refresher == null) {
            return CompletableFuture.completedFuture(List.of());
        }
        Snapshot asked = document.get().snapshot();
        return document.get()
                .ask((server, text) -> server.getTextDocumentService()
                        .inlayHint(new InlayHintParams(text.id(), refresher.nearSight())))
                .exceptionally(failure -> List.of())
                .thenCompose(hints -> {
                    var minings = new CompletableFuture<List<? extends ICodeMining>>();
                    // If the text has changed, give no answer: the editor then keeps its hints until it asks again.
                    if (document.get().isCurrent(asked)) {
                        minings.complete(hints.stream()
                                .filter(hint -> !isShape(hint) || Settings.showsShapes())
                                .map(hint -> mining(viewer.getDocument(), asked.lines(), hint))
                                .toList());
                    }
                    return minings;
                });
    }

    private static boolean isShape(InlayHint hint) {
        return hint.getKind() == InlayHintKind.Type;
    }

    private ICodeMining mining(IDocument document, Lines lines, InlayHint hint) {
        AbstractCodeMining mining = isShape(hint)
                ? new LineContentCodeMining(new Position(lines.offset(hint.getPosition()), 1), true, this) {}
                : atLineEnd(document, hint.getPosition().getLine());
        String label = hint.getLabel()
                .map(
                        text -> text,
                        parts ->
                                parts.stream().map(InlayHintLabelPart::getValue).collect(joining()));
        mining.setLabel(space(hint.getPaddingLeft()) + label + space(hint.getPaddingRight()));
        return mining;
    }

    private AbstractCodeMining atLineEnd(IDocument text, int line) {
        try {
            return new LineEndCodeMining(text, line, this) {};
        } catch (BadLocationException editedMeanwhile) {
            throw new CancellationException();
        }
    }

    private static String space(@Nullable Boolean wanted) {
        return Boolean.TRUE.equals(wanted) ? " " : "";
    }

    /** Refreshes the hints after a change to an import, the server, a preference or a live value, and after scrolling. */
    static final class Refresher implements Feature, IPropertyChangeListener, DocumentObserver {

        private final ProjectionViewer viewer;
        private final NearSight sight;

        Refresher(ProjectionViewer viewer) {
            this.viewer = viewer;
            sight = new NearSight(viewer, viewer::updateCodeMinings);
            REFRESHERS.put(viewer, this);
            OpenDocuments.get().addObserver(this);

            Settings.store().addPropertyChangeListener(this);
        }

        private Range nearSight() {
            NearSight.LineRange lines = sight.lines();
            return new Range(
                    new org.eclipse.lsp4j.Position(lines.first(), 0), new org.eclipse.lsp4j.Position(lines.end(), 0));
        }

        @Override
        public void refresh(DocumentAnalysis analysis) {
            viewer.updateCodeMinings();
        }

        @Override
        public void hintsChanged() {
            viewer.updateCodeMinings();
        }

        @Override
        public void propertyChange(PropertyChangeEvent event) {
            if (event.getProperty().equals(Settings.SHOW_SHAPES)) {
                Ui.later(viewer::updateCodeMinings);
            }
        }

        @Override
        public void dispose() {
            REFRESHERS.remove(viewer);
            OpenDocuments.get().removeObserver(this);
            sight.dispose();
            Settings.store().removePropertyChangeListener(this);
        }
    }

    /** Keeps the provider out of other languages' editors, without starting the plug-in for them. */
    public static final class SourceInputTester extends PropertyTester {
        @Override
        public boolean test(Object input, String property, Object[] arguments, Object expected) {
            return ((IEditorInput) input).getName().endsWith("." + WorkspaceFiles.EXTENSION);
        }
    }
}
