package org.mg.dsl.ui.editor;

import java.util.List;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextInputListener;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.reconciler.IReconciler;
import org.eclipse.jface.text.reconciler.IReconcilingStrategy;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;

/**
 * Gives an editor its features, and keeps its document open in the server. It is a reconciler only because the Generic
 * Editor installs those in each editor.
 */
public abstract class FeatureInstaller implements IReconciler, ITextInputListener, DocumentObserver {
    private @Nullable ITextViewer viewer;
    private OpenDocuments.@Nullable Lease lease;
    private List<Feature> features = List.of();

    protected abstract List<Feature> create(ProjectionViewer viewer, MgDocument document);

    @Override
    public final void install(ITextViewer target) {
        viewer = target;
        target.addTextInputListener(this);
        OpenDocuments.get().addObserver(this);
        attach(target.getDocument());
    }

    @Override
    public final void uninstall() {
        if (viewer != null) {
            viewer.removeTextInputListener(this);
        }
        OpenDocuments.get().removeObserver(this);
        detach();
    }

    @Override
    public final void inputDocumentAboutToBeChanged(IDocument oldInput, IDocument newInput) {
        detach();
    }

    @Override
    public final void inputDocumentChanged(IDocument oldInput, IDocument newInput) {
        attach(newInput);
    }

    @Override
    public final void analysed(MgDocument document, DocumentAnalysis analysis) {
        if (lease != null && lease.document().equals(document)) {
            features.forEach(feature -> feature.refresh(analysis));
        }
    }

    @Override
    public final @Nullable IReconcilingStrategy getReconcilingStrategy(String contentType) {
        return null;
    }

    private void attach(@Nullable IDocument text) {
        // The compare editor has plain viewers, which get syntax colours and no features.
        if (text != null && viewer instanceof ProjectionViewer editorViewer) {
            OpenDocuments.get().lease(text).ifPresent(opened -> {
                lease = opened;
                MgDocument document = opened.document();
                features = create(editorViewer, document);
                Ui.later(() -> document.analysis().ifPresent(analysis -> analysed(document, analysis)));
            });
        }
    }

    private void detach() {
        features.forEach(Feature::dispose);
        features = List.of();
        if (lease != null) {
            lease.close();
            lease = null;
        }
    }
}
