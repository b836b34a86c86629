package org.mg.dsl.ui.documents;

import java.util.List;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.IRewriteTarget;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.text.edits.MultiTextEdit;
import org.eclipse.text.edits.ReplaceEdit;
import org.eclipse.ui.texteditor.ITextEditor;

/** Applies the server's edits with Eclipse's machinery. */
public final class TextEdits {
    private TextEdits() {}

    public static MultiTextEdit convert(Lines lines, List<? extends TextEdit> edits) {
        var all = new MultiTextEdit();
        for (TextEdit edit : edits) {
            IRegion region = lines.region(edit.getRange());
            all.addChild(new ReplaceEdit(region.getOffset(), region.getLength(), edit.getNewText()));
        }
        return all;
    }

    /** One step for Undo. New lines end as the document's do. */
    public static void apply(ITextEditor editor, List<? extends TextEdit> edits) {
        if (edits.isEmpty() || !Editors.mayEdit(editor)) {
            return;
        }
        IDocument text = Editors.textOf(editor);
        String lineBreak = TextUtilities.getDefaultLineDelimiter(text);
        List<TextEdit> adapted = edits.stream()
                .map(edit -> new TextEdit(edit.getRange(), edit.getNewText().replaceAll("\r\n?|\n", lineBreak)))
                .toList();
        IRewriteTarget target = editor.getAdapter(IRewriteTarget.class);
        target.beginCompoundChange();
        target.setRedraw(false);
        try {
            convert(new Lines(text.get()), adapted).apply(text, MultiTextEdit.NONE);
        } catch (BadLocationException e) {
            throw new IllegalStateException("Lines keeps every edit inside the text", e);
        } finally {
            target.setRedraw(true);
            target.endCompoundChange();
        }
    }
}
