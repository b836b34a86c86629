package org.mg.dsl.ui.views;

import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.resource.JFaceColors;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;

/** An icon and a message that wraps, so that all of it can be read in a narrow view. */
final class StatusLabel {
    private static final int MOST_CHARACTERS = 200;

    private final Composite row;
    private final Label icon;
    private final Label message;

    StatusLabel(Composite parent) {
        row = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).margins(3, 0).applyTo(row);
        GridDataFactory.fillDefaults()
                .align(SWT.FILL, SWT.CENTER)
                .grab(true, false)
                .applyTo(row);
        icon = new Label(row, SWT.NONE);
        message = new Label(row, SWT.WRAP);
        GridDataFactory.fillDefaults().grab(true, false).hint(1, SWT.DEFAULT).applyTo(message);
    }

    void show(@Nullable Image image, String text, boolean isError) {
        String line = text.lines().findFirst().orElse("");
        icon.setImage(image);
        message.setForeground(isError ? JFaceColors.getErrorText(row.getDisplay()) : row.getForeground());
        message.setText(
                Ui.withoutMnemonics(line.length() > MOST_CHARACTERS ? line.substring(0, MOST_CHARACTERS) + "…" : line));
        message.setToolTipText(Ui.withoutMnemonics(text));
        icon.requestLayout();
        message.requestLayout();
    }
}
