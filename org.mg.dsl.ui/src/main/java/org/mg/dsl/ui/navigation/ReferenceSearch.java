package org.mg.dsl.ui.navigation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.search.ui.ISearchQuery;
import org.eclipse.search.ui.ISearchResult;
import org.eclipse.search.ui.text.Match;
import org.mg.dsl.ui.documents.FileText;
import org.mg.dsl.ui.documents.Lines;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;
import org.mg.dsl.ui.syntax.SourceLine;

/** Asks the server for the uses of a name. */
final class ReferenceSearch implements ISearchQuery {
    private final ReferenceResult result = new ReferenceResult(this);
    private final MgDocument document;
    private final int offset;
    private final String name;

    ReferenceSearch(MgDocument document, int offset) {
        this.document = document;
        this.offset = offset;
        IRegion word = SourceLine.at(document.text(), offset).wordAt(offset);
        name = document.snapshot().text().substring(word.getOffset(), word.getOffset() + word.getLength());
    }

    @Override
    public IStatus run(IProgressMonitor monitor) {
        var answer = document.ask((server, text) -> server.getTextDocumentService()
                .references(new ReferenceParams(text.id(), text.lines().position(offset), new ReferenceContext(true))));
        try {
            var linesByFile = new HashMap<Path, Lines>();
            for (Location use : Answers.await(answer, monitor)) {
                Path path = WorkspaceFiles.path(use.getUri()).orElseThrow();
                if (!linesByFile.containsKey(path)) {
                    linesByFile.put(path, linesOf(path));
                }
                add(path, linesByFile.get(path), use.getRange());
            }
            return Status.OK_STATUS;
        } catch (ServerException | CoreException | IOException e) {
            return Status.error(ServerException.describe(e));
        }
    }

    private void add(Path path, Lines lines, Range range) {
        int line = range.getStart().getLine();
        IRegion region = lines.region(range);
        var row = new ReferenceResult.Row(path, line + 1, lines.line(line).strip());
        result.addMatch(new Match(row, region.getOffset(), region.getLength()));
    }

    private static Lines linesOf(Path path) throws CoreException, IOException {
        Optional<MgDocument> open = OpenDocuments.get().find(path);
        if (open.isPresent()) {
            return open.get().snapshot().lines();
        }
        Optional<IFile> file = WorkspaceFiles.inWorkspace(path);
        return file.isPresent() ? FileText.linesOf(file.get()) : new Lines(new String(Files.readAllBytes(path), UTF_8));
    }

    String name() {
        return name;
    }

    @Override
    public String getLabel() {
        return "Finding references to '" + name + "'";
    }

    /** A search cannot be repeated after an edit, since another name may then be at its offset. */
    @Override
    public boolean canRerun() {
        return false;
    }

    @Override
    public boolean canRunInBackground() {
        return true;
    }

    @Override
    public ISearchResult getSearchResult() {
        return result;
    }
}
