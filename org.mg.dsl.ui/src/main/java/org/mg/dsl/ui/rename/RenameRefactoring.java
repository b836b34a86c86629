package org.mg.dsl.ui.rename;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.DocumentChange;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.FileText;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.TextEdits;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** Turns the server's edits into one change, which can be previewed and undone. It runs off the UI thread. */
final class RenameRefactoring extends Refactoring {
    private final MgDocument document;
    private final int offset;
    private final String oldName;
    private volatile String newName;
    private List<Change> changes = List.of();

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
            var all = new ArrayList<Change>();
            for (var file : new TreeMap<>(Answers.await(answer, monitor).getChanges()).entrySet()) {
                all.add(change(WorkspaceFiles.path(file.getKey()).orElseThrow(), file.getValue()));
            }
            changes = all;
            return new RefactoringStatus();
        } catch (ServerException refusal) {
            return RefactoringStatus.createFatalErrorStatus(ServerException.describe(refusal));
        }
    }

    @Override
    public Change createChange(IProgressMonitor monitor) {
        return new CompositeChange(getName(), changes.toArray(Change[]::new));
    }

    private DocumentRequest<WorkspaceEdit> request() {
        String name = newName;
        return (server, text) -> server.getTextDocumentService()
                .rename(new RenameParams(text.id(), text.lines().position(offset), name));
    }

    private static Change change(Path path, List<TextEdit> edits) throws CoreException, ServerException {
        String name = path.getFileName().toString();
        Optional<IFile> file = WorkspaceFiles.inWorkspace(path);
        if (file.isPresent()) {
            if (file.get().isReadOnly()) {
                throw new ServerException(name + " uses the name too, but is read-only.");
            }
            var change = new TextFileChange(name, file.get());
            change.setTextType(WorkspaceFiles.EXTENSION);
            change.setEdit(TextEdits.convert(FileText.linesOf(file.get()), edits));
            return change;
        }
        MgDocument outside = OpenDocuments.get()
                .find(path)
                .orElseThrow(() ->
                        new ServerException(path + " uses the name too, but is outside the workspace. Open it first."));
        var change = new DocumentChange(name, outside.text());
        change.setEdit(TextEdits.convert(outside.snapshot().lines(), edits));
        return change;
    }
}
