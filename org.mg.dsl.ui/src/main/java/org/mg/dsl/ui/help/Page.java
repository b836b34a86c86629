package org.mg.dsl.ui.help;

import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.mg.dsl.ui.markdown.RichText;
import org.mg.dsl.ui.syntax.Style;

/** Read-only Markdown whose links can be clicked. */
final class Page {
    private final StyledText text;
    private RichText shown = RichText.of("");
    private String markdown = "";

    Page(Composite parent, int margin, Consumer<String> onLink) {
        text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL);
        text.setMargins(margin, margin, margin, margin);
        text.setLineSpacing(3);

        text.setData("org.eclipse.e4.ui.css.id", "MgListing");
        text.addListener(SWT.MouseUp, click -> {
            int offset = text.getOffsetAtPoint(new Point(click.x, click.y));
            if (click.button == 1 && text.getSelectionCount() == 0) {
                shown.styles().stream()
                        .filter(style -> style.start <= offset && offset < style.start + style.length)
                        .filter(style -> style.data != null)
                        .findAny()
                        .ifPresent(link -> onLink.accept((String) link.data));
            }
        });
        Style.watch(text, () -> show(markdown, ""));
    }

    StyledText widget() {
        return text;
    }

    void show(String newMarkdown, String anchor) {
        markdown = newMarkdown;
        shown = RichText.of(markdown);
        shown.showIn(text);
        // A row of a table starts its further cells with spaces, and their wrapped lines keep to that.
        for (int line = 0; line < text.getLineCount(); line++) {
            if (text.getLine(line).matches("(?s)(•| {6}).*")) {
                text.setLineWrapIndent(line, 1, text.getLine(line).startsWith("•") ? 16 : 24);
            }
        }
        text.setTopPixel(0);
        if (shown.anchors().containsKey(anchor)) {
            text.setTopIndex(text.getLineAtOffset(shown.anchors().get(anchor)));
            text.setTopPixel(text.getTopPixel() - text.getTopMargin());
        }
    }
}
