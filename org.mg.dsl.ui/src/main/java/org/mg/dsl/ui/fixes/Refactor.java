package org.mg.dsl.ui.fixes;

import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.Region;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.SourceCommand;

/** An item of the Refactor menu. {@code plugin.xml} names, after the class, the first words of the server's action. */
public final class Refactor extends SourceCommand implements IExecutableExtension {
    private final Query query = Query.reporting();
    private String title = "";

    @Override
    public void setInitializationData(IConfigurationElement element, String property, Object data) {
        title = (String) data;
    }

    @Override
    protected void run(ITextEditor editor, MgDocument document) {
        ITextSelection selection = Editors.selectionOf(editor);
        query.ask(
                document,
                FixProposal.request(new Region(selection.getOffset(), selection.getLength())),
                (lines, actions) -> FixProposal.all(actions, document.path(), document.snapshot()).stream()
                        .filter(action -> action.getLabel().startsWith(title))
                        .findFirst()
                        .ifPresentOrElse(
                                action -> action.apply(document.text()),
                                () -> Ui.showStatus("'" + title + "' does not apply to what is selected.")));
    }
}
