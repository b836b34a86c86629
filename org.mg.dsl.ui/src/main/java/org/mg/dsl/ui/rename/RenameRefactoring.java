package org.mg.dsl.ui.rename;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.NullChange;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** Turns the server's edits into one change, which can be previewed and undone. It runs off the UI thread. */
final class RenameRefactoring extends Refactoring {
    private final MgDocument document;
    private final int offset;
    private final String oldName;
    private volatile String newName;
    private Change change = new NullChange();

    RenameRefactoring(MgDocument document, IRegion name) {
        this.document = document;
        offset = name.getOffset();
        oldName = document.snapshot().text().substring(offset, offset + name.getLength());
        newName = oldName;
    }

    String oldName() {
        return oldName;
    }

    void setNewName(String name) {
        newName = name;
    }

    /** A dry run: asks the server for the edits and drops them. A refusal goes to the query's failure handler. */
    void rehearse(Query query) {
        query.ask(document, request(), (lines, edit) -> {});
    }

    boolean isChange() {
        return !newName.isEmpty() && !newName.equals(oldName);
    }

    @Override
    public String getName() {
        return "Rename '" + oldName + "'";
    }

    @Override
    public RefactoringStatus checkInitialConditions(IProgressMonitor monitor) {
        return new RefactoringStatus();
    }

    @Override
    public RefactoringStatus checkFinalConditions(IProgressMonitor monitor) throws CoreException {
        var answer = document.ask(request());
        try {
            change = FileChanges.of(getName(), Answers.await(answer, monitor));
            return new RefactoringStatus();
        } catch (ServerException refusal) {
            return RefactoringStatus.createFatalErrorStatus(ServerException.describe(refusal));
        }
    }

    @Override
    public Change createChange(IProgressMonitor monitor) {
        return change;
    }

    private DocumentRequest<WorkspaceEdit> request() {
        String name = newName;
        return (server, text) -> server.getTextDocumentService()
                .rename(new RenameParams(text.id(), text.lines().position(offset), name));
    }
}
