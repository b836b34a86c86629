package org.mg.dsl.ui.editor;

import java.util.List;
import org.eclipse.jface.text.source.ISourceViewer;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.problems.ProblemMarker;

/** Squiggles for a file outside the workspace, which can have no markers. */
final class ProblemAnnotations implements Feature {
    private static final String ERROR = "org.eclipse.ui.workbench.texteditor.error";
    private static final String WARNING = "org.eclipse.ui.workbench.texteditor.warning";

    private final AnnotationSet squiggles;
    private final MgDocument document;

    ProblemAnnotations(ISourceViewer viewer, MgDocument document) {
        this.squiggles = new AnnotationSet(viewer);
        this.document = document;
    }

    @Override
    public void refresh(DocumentAnalysis analysis) {
        if (document.file().isEmpty()) {
            squiggles.show(ProblemMarker.all(analysis).stream()
                    .map(problem -> new AnnotationSet.Mark(
                            problem.isError() ? ERROR : WARNING, problem.message(), problem.region()))
                    .toList());
        }
    }

    @Override
    public void dispose() {
        squiggles.show(List.of());
    }
}
