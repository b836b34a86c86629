package org.mg.dsl.ui.editor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Position;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.IAnnotationModelExtension;
import org.eclipse.jface.text.source.ISourceViewer;

/** The annotations that one feature keeps in an editor. */
final class AnnotationSet {
    private final ISourceViewer viewer;
    private Map<Annotation, Position> shown = Map.of();

    record Mark(String type, String text, IRegion region) {}

    AnnotationSet(ISourceViewer viewer) {
        this.viewer = viewer;
    }

    void show(List<Mark> marks) {
        var next = new HashMap<Annotation, Position>();
        for (Mark mark : marks) {
            IRegion region = mark.region();
            next.put(
                    new Annotation(mark.type(), false, mark.text()),
                    new Position(region.getOffset(), region.getLength()));
        }
        if (viewer.getAnnotationModel() instanceof IAnnotationModelExtension model) {
            model.replaceAnnotations(shown.keySet().toArray(Annotation[]::new), next);
        }
        shown = next;
    }
}
