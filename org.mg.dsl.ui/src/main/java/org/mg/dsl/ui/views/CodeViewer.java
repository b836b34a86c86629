package org.mg.dsl.ui.views;

import java.util.List;
import java.util.function.IntConsumer;
import org.eclipse.jface.resource.JFaceResources;
import org.eclipse.jface.text.Document;
import org.eclipse.jface.text.IFindReplaceTarget;
import org.eclipse.jface.text.TextViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.ui.themes.ColorUtil;
import org.mg.dsl.ui.syntax.Lexicon;
import org.mg.dsl.ui.syntax.Style;
import org.mg.dsl.ui.syntax.StyledSpan;

/** Read-only generated code. Lines are coloured as they scroll into sight, so its length costs nothing. */
final class CodeViewer {
    private static final int LINES_OF_CONTEXT = 3;
    private static final int BACKGROUND_SHARE_OF_HIGHLIGHT = 78;
    private static final RGB HIGHLIGHT = new RGB(60, 140, 255);

    private final TextViewer viewer;
    private final StyledText text;
    private Lexicon lexicon = Lexicon.IR;
    private List<SourceMap.Link> highlighted = List.of();

    CodeViewer(Composite parent) {
        viewer = new TextViewer(parent, SWT.READ_ONLY | SWT.MULTI | SWT.H_SCROLL | SWT.V_SCROLL);
        viewer.setEditable(false);
        viewer.setDocument(new Document());
        text = viewer.getTextWidget();
        text.setFont(JFaceResources.getTextFont());
        text.setLeftMargin(4);
        text.setData("org.eclipse.e4.ui.css.id", "MgListing");
        text.addLineStyleListener(
                line -> line.styles = StyledSpan.toStyleRanges(lexicon.spans(line.lineText, line.lineOffset)));
        Style.watch(text, () -> highlight(highlighted));
    }

    StyledText widget() {
        return text;
    }

    IFindReplaceTarget findTarget() {
        return viewer.getFindReplaceTarget();
    }

    /** Keeps the scroll position, since an edit seldom moves much. */
    void show(String code, Lexicon language) {
        lexicon = language;
        if (!code.equals(viewer.getDocument().get())) {
            highlight(List.of());
            int top = text.getTopIndex();
            viewer.getDocument().set(code);
            text.setTopIndex(top);
        }
    }

    void highlight(List<SourceMap.Link> links) {
        highlighted = links;
        var tint = new Color(ColorUtil.blend(text.getBackground().getRGB(), HIGHLIGHT, BACKGROUND_SHARE_OF_HIGHLIGHT));
        text.setLineBackground(0, text.getLineCount(), null);
        for (SourceMap.Link link : links) {
            text.setLineBackground(link.firstLine(), link.lastLine() - link.firstLine() + 1, tint);
        }
    }

    void revealHighlight() {
        highlighted.stream().mapToInt(SourceMap.Link::firstLine).min().ifPresent(line -> {
            if (line < viewer.getTopIndex() || line > viewer.getBottomIndex()) {
                text.setTopIndex(Math.max(0, line - LINES_OF_CONTEXT));
            }
        });
    }

    void onTextChanged(Runnable action) {
        viewer.addTextListener(event -> action.run());
    }

    /** Reports the caret's line after each click and key. */
    void onCaretMovedByUser(IntConsumer action) {
        Listener report = event -> action.accept(text.getLineAtOffset(text.getCaretOffset()));
        text.addListener(SWT.MouseUp, report);
        text.addListener(SWT.KeyUp, report);
    }
}
