package org.mg.dsl.ui;

import java.io.ByteArrayInputStream;
import java.util.Base64;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Shows a PNG from the compiler, stretched over the whole control. */
public final class ImageCanvas {
    private final Canvas canvas;
    private @Nullable Image image;

    /** @param interpolation {@code SWT.NONE} keeps the edges of enlarged pixels sharp */
    public ImageCanvas(Composite parent, int interpolation) {
        canvas = new Canvas(parent, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
        canvas.addListener(SWT.Dispose, event -> replace(null));
        canvas.addListener(SWT.Paint, event -> {
            if (image != null) {
                Rectangle whole = image.getBounds();
                Point size = canvas.getSize();
                event.gc.setInterpolation(interpolation);
                event.gc.drawImage(image, 0, 0, whole.width, whole.height, 0, 0, size.x, size.y);
            }
        });
    }

    public Canvas control() {
        return canvas;
    }

    public void show(String base64) {
        replace(new Image(
                canvas.getDisplay(),
                new ByteArrayInputStream(Base64.getDecoder().decode(base64))));
        canvas.redraw();
    }

    private void replace(@Nullable Image next) {
        if (image != null) {
            image.dispose();
        }
        image = next;
    }
}
