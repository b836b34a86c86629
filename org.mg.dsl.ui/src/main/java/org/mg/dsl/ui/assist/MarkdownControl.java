package org.mg.dsl.ui.assist;

import org.eclipse.jface.text.DefaultInformationControl;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.mg.dsl.ui.markdown.RichText;

/** A pop-up that shows the server's Markdown. JFace's own would read {@code a<b} as HTML. */
final class MarkdownControl extends DefaultInformationControl {
    private static final int MARGIN = 4;

    @SuppressWarnings("NullAway.Init") // The superclass's constructor calls createContent.
    private StyledText text;

    MarkdownControl(Shell parent) {
        super(parent);
    }

    @Override
    protected void createContent(Composite parent) {
        super.createContent(parent);
        text = (StyledText) parent.getChildren()[0];
        text.setIndent(0);

        text.setWordWrap(true);
        var layout = (FillLayout) parent.getLayout();
        layout.marginWidth = MARGIN;
        layout.marginHeight = MARGIN;
        parent.addPaintListener(event -> drawBorder(event.gc, parent.getClientArea()));
    }

    @Override
    public void setInformation(String markdown) {
        RichText.of(markdown).showIn(text);
    }

    /** GTK gives a pop-up no edge, and its background is the editor's. */
    private static void drawBorder(GC canvas, Rectangle area) {
        canvas.setForeground(canvas.getDevice().getSystemColor(SWT.COLOR_GRAY));
        canvas.drawRectangle(0, 0, area.width - 1, area.height - 1);
    }

    /** Only as wide as the text needs. */
    @Override
    public Point computeSizeHint() {
        Point unwrapped = getShell().computeSize(SWT.DEFAULT, SWT.DEFAULT, true);
        Point limit = getSizeConstraints();
        return limit == null || unwrapped.x <= limit.x ? unwrapped : super.computeSizeHint();
    }
}
