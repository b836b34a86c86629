package org.mg.dsl.ui.editor;

import java.util.List;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.ui.contexts.IContextService;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.fixes.QuickFixAction;

/** The features for which the Generic Editor has no extension point of their own. */
public final class EditorFeatures extends FeatureInstaller {
    /** The context of our key bindings. They win over any that other plug-ins give the Generic Editor. */
    private static final String CONTEXT = MgPlugin.ID + ".editorScope";

    @Override
    protected List<Feature> create(ProjectionViewer viewer, MgDocument document) {
        // Later, because the editor that owns this viewer is still being created.
        Ui.later(() -> Editors.owning(viewer).ifPresent(editor -> {
            editor.getSite().getService(IContextService.class).activateContext(CONTEXT);
            QuickFixAction.install(editor, viewer);
        }));
        return List.of(
                new NameColouring(viewer, document),
                new ShapeMinings.Refresher(viewer),
                new ProfileColumn(viewer, document),
                new ProblemAnnotations(viewer, document));
    }
}
