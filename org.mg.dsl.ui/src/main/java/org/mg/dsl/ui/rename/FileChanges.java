package org.mg.dsl.ui.rename;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.CompositeChange;
import org.eclipse.ltk.core.refactoring.DocumentChange;
import org.eclipse.ltk.core.refactoring.TextFileChange;
import org.mg.dsl.ui.documents.FileText;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.TextEdits;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.server.ServerException;

/** The server's edits as a change that Eclipse can preview and undo. */
final class FileChanges {
    private FileChanges() {}

    static Change of(String name, WorkspaceEdit edit) throws CoreException, ServerException {
        var all = new CompositeChange(name);
        for (var file : new TreeMap<>(edit.getChanges()).entrySet()) {
            all.add(change(WorkspaceFiles.path(file.getKey()).orElseThrow(), file.getValue()));
        }
        return all;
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
