package org.mg.dsl.ui.navigation;

import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.SourceCommand;

/** Ctrl+Shift+G: lists the uses of the name at the caret in the Search view. */
public final class FindReferences extends SourceCommand {
    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        int offset = Editors.selectionOf(editor).getOffset();
        NewSearchUI.runQueryInBackground(new ReferenceSearch(document, offset));
    }
}
