package org.mg.dsl.ui.typing;

import java.util.List;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.SourceCommand;
import org.mg.dsl.ui.documents.TextEdits;
import org.mg.dsl.ui.syntax.SourceLine;

/** Comments the selected lines out, or back in when all of them are comments. */
public final class ToggleComment extends SourceCommand {
    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        ITextSelection selection = Editors.selectionOf(editor);
        int last = selection.getOffset() + Math.max(0, selection.getLength() - 1);
        List<SourceLine> written = SourceLine.between(document.text(), selection.getOffset(), last).stream()
                .filter(line -> !line.text().isBlank())
                .toList();
        Lines lines = document.snapshot().lines();
        boolean allComments =
                written.stream().allMatch(line -> line.text().stripLeading().startsWith("#"));
        int margin = written.stream()
                .mapToInt(line -> line.indentation().length())
                .min()
                .orElse(0);
        TextEdits.apply(
                editor,
                written.stream()
                        .map(line -> allComments
                                ? uncomment(lines, line)
                                : new TextEdit(lines.range(line.offset() + margin, 0), "# "))
                        .toList());
    }

    private static TextEdit uncomment(Lines lines, SourceLine line) {
        int hash = line.indentation().length();
        int length = line.text().startsWith("# ", hash) ? 2 : 1;
        return new TextEdit(lines.range(line.offset() + hash, length), "");
    }
}
