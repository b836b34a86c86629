package org.mg.dsl.ui.syntax;

import org.eclipse.jface.text.ITextViewer;
import org.eclipse.swt.events.PaintEvent;
import org.eclipse.swt.events.PaintListener;
import org.mg.dsl.ui.Ui;

/**
 * The lines that an editor shows, with a page or two around them. Styling only those keeps typing in a long file quick,
 * since one changed annotation at each end makes Eclipse restyle all that is between.
 */
public final class NearSight implements PaintListener {
    private static final int PAGE = 50;

    /** From 0, and without the end. */
    public record LineRange(int first, int end) {}

    private final ITextViewer viewer;
    private final Runnable onChange;
    private volatile LineRange lines;

    public NearSight(ITextViewer viewer, Runnable onChange) {
        this.viewer = viewer;
        this.onChange = onChange;
        lines = measure();
        viewer.getTextWidget().addPaintListener(this);
    }

    /** Any thread may ask. */
    public LineRange lines() {
        return lines;
    }

    /** Scrolling, folding and resizing all end in a repaint. */
    @Override
    public void paintControl(PaintEvent event) {
        LineRange now = measure();
        if (!now.equals(lines)) {
            lines = now;
            Ui.later(() -> {
                if (viewer.getTextWidget() != null) {
                    onChange.run();
                }
            });
        }
    }

    public void dispose() {
        if (viewer.getTextWidget() != null) {
            viewer.getTextWidget().removePaintListener(this);
        }
    }

    private LineRange measure() {
        return viewer.getDocument() == null
                ? new LineRange(0, 2 * PAGE)
                : new LineRange(
                        Math.max(0, viewer.getTopIndex() / PAGE - 1) * PAGE,
                        (viewer.getBottomIndex() / PAGE + 2) * PAGE);
    }
}
