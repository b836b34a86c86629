package org.mg.dsl.ui.editor;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotation;
import org.eclipse.jface.text.source.projection.ProjectionAnnotationModel;
import org.eclipse.jface.text.source.projection.ProjectionViewer;
import org.eclipse.lsp4j.FoldingRange;
import org.eclipse.lsp4j.FoldingRangeRequestParams;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;

/** Keeps the editor's folds as the server gives them. A fold that is still there stays collapsed. */
public final class FoldUpdater implements Feature {
    private final ProjectionViewer viewer;
    private final MgDocument document;
    private final Query query = Query.silent();

    public static final class Installer extends FeatureInstaller {
        @Override
        protected List<Feature> create(ProjectionViewer viewer, MgDocument document) {
            return List.of(new FoldUpdater(viewer, document));
        }
    }

    private FoldUpdater(ProjectionViewer viewer, MgDocument document) {
        this.viewer = viewer;
        this.document = document;
    }

    @Override
    public void refresh(DocumentAnalysis analysis) {
        query.ask(
                document,
                (server, text) ->
                        server.getTextDocumentService().foldingRange(new FoldingRangeRequestParams(text.id())),
                this::show);
    }

    @Override
    public void dispose() {
        query.cancel();
    }

    private void show(Lines lines, List<FoldingRange> ranges) {
        ProjectionAnnotationModel model = viewer.getProjectionAnnotationModel();
        if (model == null) {
            return;
        }
        Set<Position> missing = new HashSet<>();
        ranges.forEach(range -> missing.add(wholeLines(lines, range)));
        var obsolete = new ArrayList<Annotation>();
        model.getAnnotationIterator().forEachRemaining(fold -> {
            if (!missing.remove(model.getPosition(fold))) {
                obsolete.add(fold);
            }
        });
        var added = new HashMap<Annotation, Position>();
        missing.forEach(position -> added.put(new ProjectionAnnotation(), position));
        model.modifyAnnotations(obsolete.toArray(Annotation[]::new), added, null);
    }

    private static Position wholeLines(Lines lines, FoldingRange range) {
        int start = lines.start(range.getStartLine());
        return new Position(start, lines.start(range.getEndLine() + 1) - start);
    }
}
