package org.mg.dsl.ui.documents;

import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;

/** A command on the source in the active editor. */
public abstract class SourceCommand extends AbstractHandler {
    protected abstract void run(ITextEditor editor, MgDocument document);

    @Override
    public final @Nullable Object execute(ExecutionEvent event) {
        if (HandlerUtil.getActiveEditor(event) instanceof ITextEditor editor) {
            OpenDocuments.get().find(editor).ifPresent(document -> run(editor, document));
        }
        return null;
    }
}
