package org.mg.dsl.ui.editor;

import java.util.List;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.lsp4j.DocumentHighlightParams;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;

/** Marks the uses of the name at the caret, while the Generic Editor's Toggle Highlight is on. */
public final class OccurrenceHighlighter implements Feature {
    private static final String ANNOTATION_TYPE = "org.eclipse.ui.genericeditor.text";
    private static final String TOGGLE = "org.eclipse.ui.genericeditor.togglehighlight";

    private final IEclipsePreferences editorPreferences =
            InstanceScope.INSTANCE.getNode("org.eclipse.ui.genericeditor");
    private final ISelectionChangedListener onCaretMoved = event -> update();
    private final IEclipsePreferences.IPreferenceChangeListener onToggled = event -> Ui.later(this::update);
    private final Query query = Query.silent();
    private final ProjectionViewer viewer;
    private final MgDocument document;
    private final AnnotationSet marks;

    public static final class Installer extends FeatureInstaller {
        @Override
        protected List<Feature> create(ProjectionViewer viewer, MgDocument document) {
            return List.of(new OccurrenceHighlighter(viewer, document));
        }
    }

    private OccurrenceHighlighter(ProjectionViewer viewer, MgDocument document) {
        this.viewer = viewer;
        this.document = document;
        marks = new AnnotationSet(viewer);
        viewer.addPostSelectionChangedListener(onCaretMoved);
        editorPreferences.addPreferenceChangeListener(onToggled);
    }

    @Override
    public void refresh(DocumentAnalysis analysis) {
        update();
    }

    @Override
    public void dispose() {
        viewer.removePostSelectionChangedListener(onCaretMoved);
        editorPreferences.removePreferenceChangeListener(onToggled);
        clear();
    }

    private void update() {
        if (viewer.getTextWidget() == null || !editorPreferences.getBoolean(TOGGLE, true)) {
            clear();
            return;
        }
        int caret = viewer.getSelectedRange().x;
        query.ask(
                document,
                (server, text) -> server.getTextDocumentService()
                        .documentHighlight(new DocumentHighlightParams(
                                text.id(), text.lines().position(caret))),
                (lines, uses) -> marks.show(uses.stream()
                        .map(use -> new AnnotationSet.Mark(ANNOTATION_TYPE, "", lines.region(use.getRange())))
                        .toList()));
    }

    private void clear() {
        query.cancel();
        marks.show(List.of());
    }
}
