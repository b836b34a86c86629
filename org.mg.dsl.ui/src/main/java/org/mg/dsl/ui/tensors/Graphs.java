package org.mg.dsl.ui.tensors;

import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.mg.dsl.ui.ImageCanvas;
import org.mg.dsl.ui.debug.MgDebugger;

/** The heat map of a slice, with a frame around the grid's part of it, beside the histogram of the whole tensor. */
final class Graphs {
    /** The heat map's height, and so the most that it can show of either axis. */
    static final int PIXELS = 110;

    private static final Color BAR = new Color(90, 140, 200);

    /** Each from 0 to 1. */
    record Share(double left, double top, double width, double height) {}

    private final ImageCanvas heatMap;
    private final Canvas bars;
    private final ImageCanvas key;
    private final Label low;
    private final Label high;
    private List<Long> histogram = List.of();
    private Share sight = new Share(0, 0, 1, 1);

    /** @param onClick is given the place in the heat map, across and down, from 0 to 1 */
    Graphs(Composite parent, BiConsumer<Double, Double> onClick) {
        var root = new Composite(parent, SWT.NONE);
        GridDataFactory.fillDefaults().applyTo(root);
        GridLayoutFactory.fillDefaults().numColumns(3).spacing(10, 1).applyTo(root);
        heatMap = new ImageCanvas(root, SWT.NONE);
        Canvas map = heatMap.control();
        map.addListener(SWT.Paint, event -> paintSight(event.gc, map.getSize()));
        map.addListener(
                SWT.MouseDown,
                event -> onClick.accept((double) event.x / map.getSize().x, (double) event.y / map.getSize().y));
        bars = new Canvas(root, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
        GridDataFactory.fillDefaults().span(2, 1).grab(true, true).hint(1, 1).applyTo(bars);
        bars.addListener(SWT.Paint, event -> paintBars(event.gc, bars.getSize()));
        key = new ImageCanvas(root, SWT.NONE);
        GridDataFactory.fillDefaults().span(2, 1).hint(1, 8).applyTo(key.control());
        low = WidgetFactory.label(SWT.LEFT)
                .layoutData(new GridData(SWT.FILL, SWT.TOP, true, false))
                .create(root);
        high = WidgetFactory.label(SWT.RIGHT)
                .layoutData(new GridData(SWT.FILL, SWT.TOP, true, false))
                .create(root);
    }

    void show(MgDebugger.Overview tensor) {
        heatMap.show(tensor.heatMap());
        double aspect = Math.clamp(
                (double) tensor.columns() / Math.min(tensor.rows(), PIXELS),
                0.33,
                tensor.columns() > tensor.rows() ? 2 : 1);
        GridDataFactory.swtDefaults()
                .span(1, 3)
                .hint((int) (PIXELS * aspect), PIXELS)
                .applyTo(heatMap.control());
        key.show(tensor.key());
        low.setText(tensor.low());
        high.setText(tensor.high());
        histogram = tensor.histogram();
        bars.redraw();
    }

    void markSight(Share share) {
        sight = share;
        heatMap.control().redraw();
    }

    private void paintSight(GC gc, Point size) {
        if (sight.width() < 1 || sight.height() < 1) {
            int width = Math.max(4, (int) (sight.width() * size.x) - 1);
            int height = Math.max(4, (int) (sight.height() * size.y) - 1);
            gc.setForeground(gc.getDevice().getSystemColor(SWT.COLOR_WHITE));
            gc.drawRectangle(
                    Math.min((int) (sight.left() * size.x), size.x - width - 1),
                    Math.min((int) (sight.top() * size.y), size.y - height - 1),
                    width,
                    height);
        }
    }

    private void paintBars(GC gc, Point size) {
        long tallest = histogram.stream().reduce(1L, Math::max);
        gc.setBackground(BAR);
        for (int bin = 0; bin < histogram.size(); bin++) {
            int left = bin * size.x / histogram.size();
            int right = (bin + 1) * size.x / histogram.size();
            int height = histogram.get(bin) == 0 ? 0 : (int) Math.max(2, histogram.get(bin) * size.y / tallest);
            gc.fillRectangle(left, size.y - height, Math.max(1, right - left - 1), height);
        }
    }
}
