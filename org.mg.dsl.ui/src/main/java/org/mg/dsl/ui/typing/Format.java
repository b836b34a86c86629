package org.mg.dsl.ui.typing;

import org.eclipse.lsp4j.DocumentFormattingParams;
import org.eclipse.lsp4j.FormattingOptions;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.SourceCommand;
import org.mg.dsl.ui.documents.TextEdits;

/** Source &gt; Format. */
public final class Format extends SourceCommand {
    private final Query query = Query.reporting();

    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        var options = new FormattingOptions(AutoIndent.STEP.length(), true);
        query.ask(
                document,
                (server, text) ->
                        server.getTextDocumentService().formatting(new DocumentFormattingParams(text.id(), options)),
                (lines, edits) -> {
                    if (edits != null && OpenDocuments.get().find(editor).isPresent()) {
                        TextEdits.apply(editor, edits);
                    }
                });
    }
}
