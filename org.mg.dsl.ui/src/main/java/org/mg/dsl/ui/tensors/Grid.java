package org.mg.dsl.ui.tensors;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.function.BiConsumer;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.ScrollBar;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.debug.MgDebugger;

/** A scrolling table that holds only the cells in sight. SWT's own makes a widget of every column. */
final class Grid {
    private static final int PADDING = 4;

    record Block(long row, long column, long rows, long columns) {}

    record Page(Block block, MgDebugger.Cells cells) {}

    private final Canvas canvas;
    private final Runnable onMove;
    private final Point cell;
    private int gutter;
    private long rows = 1;
    private long columns = 1;
    private String corner = "";
    private Page page = new Page(new Block(0, 0, 0, 0), new MgDebugger.Cells(List.of(), List.of()));

    Grid(Composite parent, Runnable onMove) {
        this.onMove = onMove;
        canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.H_SCROLL | SWT.V_SCROLL | SWT.BORDER);
        canvas.setFont(JFaceResources.getTextFont());
        canvas.setScrollbarsMode(SWT.NONE);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(canvas);
        var measure = new GC(canvas);
        Point widest = measure.textExtent("-1.234e-05");
        measure.dispose();
        cell = new Point(widest.x + 2 * PADDING, widest.y + 2);
        canvas.addListener(SWT.Paint, event -> paint(event.gc));
        canvas.addListener(SWT.KeyDown, event -> scrollBy(event.keyCode));
        canvas.addListener(SWT.Resize, event -> {
            fitBars();
            onMove.run();
        });
        canvas.getVerticalBar().addListener(SWT.Selection, event -> onMove.run());
        canvas.getHorizontalBar().addListener(SWT.Selection, event -> onMove.run());
        canvas.getAccessible()
                .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = asText()));
    }

    void resize(MgDebugger.Overview tensor) {
        rows = tensor.rows();
        columns = tensor.columns();
        List<String> axes = tensor.axes()
                .subList(Math.max(0, tensor.axes().size() - 2), tensor.axes().size());
        corner = axes.stream().allMatch(String::isEmpty)
                ? ""
                : axes.stream().map(name -> name.isEmpty() ? "·" : name).collect(joining(" \\ "));
        gutter = Math.max(Ui.widthOf(canvas, corner), Ui.widthOf(canvas, Long.toString(rows))) + 2 * PADDING;
        fitBars();
    }

    void show(Page next) {
        page = next;
        canvas.redraw();
    }

    /** With the row and the column that are only partly in sight. */
    Block inSight() {
        ScrollBar down = canvas.getVerticalBar();
        ScrollBar across = canvas.getHorizontalBar();
        return new Block(down.getSelection(), across.getSelection(), down.getThumb() + 1L, across.getThumb() + 1L);
    }

    Graphs.Share shareInSight() {
        Block block = inSight();
        return new Graphs.Share(
                (double) block.column / columns,
                (double) block.row / rows,
                (block.columns - 1.0) / columns,
                (block.rows - 1.0) / rows);
    }

    /** Each from 0 to 1. */
    void centreOn(double across, double down) {
        BiConsumer<ScrollBar, Double> centre =
                (bar, share) -> bar.setSelection((int) (share * bar.getMaximum()) - bar.getThumb() / 2);
        centre.accept(canvas.getHorizontalBar(), across);
        centre.accept(canvas.getVerticalBar(), down);
        onMove.run();
    }

    private void fitBars() {
        Rectangle room = canvas.getClientArea();
        fit(canvas.getVerticalBar(), rows, room.height / cell.y - 1);
        fit(canvas.getHorizontalBar(), columns, (room.width - gutter) / cell.x);
    }

    private static void fit(ScrollBar bar, long size, int fitting) {
        int thumb = Math.max(1, fitting);
        bar.setValues(bar.getSelection(), 0, Math.clamp(size, 1, Integer.MAX_VALUE), thumb, 1, thumb);
    }

    private void scrollBy(int key) {
        ScrollBar bar =
                key == SWT.ARROW_LEFT || key == SWT.ARROW_RIGHT ? canvas.getHorizontalBar() : canvas.getVerticalBar();
        bar.setSelection(
                switch (key) {
                    case SWT.ARROW_UP, SWT.ARROW_LEFT -> bar.getSelection() - 1;
                    case SWT.ARROW_DOWN, SWT.ARROW_RIGHT -> bar.getSelection() + 1;
                    case SWT.PAGE_UP -> bar.getSelection() - bar.getThumb();
                    case SWT.PAGE_DOWN -> bar.getSelection() + bar.getThumb();
                    case SWT.HOME -> 0;
                    case SWT.END -> bar.getMaximum();
                    default -> bar.getSelection();
                });
        onMove.run();
    }

    /** For a screen reader. */
    private String asText() {
        return page.cells.texts().stream().map(row -> String.join(", ", row)).collect(joining("\n"));
    }

    private void paint(GC gc) {
        Color paper = canvas.getBackground();
        Color ink = Ui.isDark(canvas) ? new Color(225, 225, 225) : new Color(20, 20, 20);
        Color faintInk = Ui.blend(paper, ink.getRGB(), 0.7);
        List<List<String>> texts = page.cells.texts();
        paintCell(gc, 0, gutter, 0, corner, faintInk, paper);
        for (int down = 0; down < texts.size(); down++) {
            int y = (down + 1) * cell.y;
            paintCell(gc, 0, gutter, y, Long.toString(page.block.row + down), faintInk, paper);
            for (int across = 0; across < texts.get(down).size(); across++) {
                int x = gutter + across * cell.x;
                if (down == 0) {
                    paintCell(gc, x, cell.x, 0, Long.toString(page.block.column + across), faintInk, paper);
                }
                String text = texts.get(down).get(across);
                int code = Integer.decode(page.cells.colours().get(down).get(across));
                var heat = new RGB(code >> 16, code >> 8 & 255, code & 255);
                boolean isFinite = !text.matches("nan|-?inf");
                paintCell(
                        gc,
                        x,
                        cell.x,
                        y,
                        text,
                        isFinite ? ink : new Color(255, 255, 255),
                        Ui.blend(paper, heat, isFinite ? 0.33 : 1));
            }
        }
    }

    private void paintCell(GC gc, int x, int width, int y, String text, Color ink, Color fill) {
        gc.setBackground(fill);
        gc.fillRectangle(x, y, width - 1, cell.y - 1);
        gc.setForeground(ink);
        gc.drawString(text, x + width - PADDING - gc.stringExtent(text).x, y, true);
    }
}
