package org.mg.dsl.ui.rename;

import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.ltk.ui.refactoring.RefactoringWizardOpenOperation;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.SourceCommand;

/** Refactor &gt; Rename. The wizard opens once the server has agreed that the name can be changed. */
public final class RenameHandler extends SourceCommand {
    private static final String TITLE = "Rename";

    private final Query query = new Query(refusal -> Ui.showError(TITLE, refusal));

    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        int offset = Editors.selectionOf(editor).getOffset();
        query.ask(
                document,
                (server, text) -> server.getTextDocumentService()
                        .prepareRename(
                                new PrepareRenameParams(text.id(), text.lines().position(offset))),
                (lines, place) -> {
                    if (place == null) {
                        Ui.showStatus("Put the caret on a name to rename it.");
                        return;
                    }
                    IRegion name = lines.region(
                            place.isFirst()
                                    ? place.getFirst()
                                    : place.getSecond().getRange());
                    openWizard(editor, new RenameRefactoring(document, name));
                });
    }

    private static void openWizard(ITextEditor editor, RenameRefactoring refactoring) {
        try {
            new RefactoringWizardOpenOperation(new RenameWizard(refactoring))
                    .run(editor.getSite().getShell(), TITLE);
        } catch (InterruptedException cancelled) {
            // The user cancelled the wizard.
        }
    }
}
