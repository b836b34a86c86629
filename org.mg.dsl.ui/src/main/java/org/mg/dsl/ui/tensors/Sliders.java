package org.mg.dsl.ui.tensors;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Scale;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.debug.MgDebugger;

/** Chooses an index of each axis before the last two. */
final class Sliders {
    private final Composite root;
    private final Runnable onMove;
    private final List<Scale> scales = new ArrayList<>();
    private List<Object> layout = List.of();

    Sliders(Composite parent, Runnable onMove) {
        this.onMove = onMove;
        root = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(3).spacing(6, 0).applyTo(root);
    }

    List<Long> slice() {
        return scales.stream().map(scale -> (long) scale.getSelection()).toList();
    }

    void show(MgDebugger.Overview tensor) {
        List<Object> wanted = List.of(tensor.shape(), tensor.axes());
        if (wanted.equals(layout)) {
            return;
        }
        layout = wanted;
        Iterator<Long> before = slice().iterator();
        Stream.of(root.getChildren()).forEach(Control::dispose);
        scales.clear();
        for (int axis = 0; axis < tensor.shape().size() - 2; axis++) {
            String name = tensor.axes().get(axis);
            add(name.isEmpty() ? "axis " + axis : name, tensor.shape().get(axis), before.hasNext() ? before.next() : 0);
        }
        GridDataFactory.fillDefaults().exclude(scales.isEmpty()).applyTo(root);
        root.setVisible(!scales.isEmpty());
    }

    private void add(String name, long size, long index) {
        WidgetFactory.label(SWT.NONE).text(name).create(root);
        var scale = new Scale(root, SWT.HORIZONTAL);
        scale.setMaximum(Math.clamp(size - 1, 1, Integer.MAX_VALUE));
        scale.setPageIncrement(Math.max(1, scale.getMaximum() / 10));
        scale.setSelection((int) Math.min(index, size - 1));
        scale.setEnabled(size > 1);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(scale);
        Label position = WidgetFactory.label(SWT.RIGHT)
                .text(scale.getSelection() + " of " + size)
                .create(root);
        GridDataFactory.swtDefaults()
                .hint(Ui.widthOf(position, size + " of " + size) + 2, SWT.DEFAULT)
                .applyTo(position);
        scale.addListener(SWT.Selection, event -> {
            position.setText(scale.getSelection() + " of " + size);
            onMove.run();
        });
        scales.add(scale);
    }
}
