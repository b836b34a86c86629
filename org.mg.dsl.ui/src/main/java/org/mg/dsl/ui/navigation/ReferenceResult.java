package org.mg.dsl.ui.navigation;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.search.ui.ISearchQuery;
import org.eclipse.search.ui.text.AbstractTextSearchResult;
import org.eclipse.search.ui.text.IEditorMatchAdapter;
import org.eclipse.search.ui.text.IFileMatchAdapter;
import org.eclipse.search.ui.text.Match;
import org.eclipse.ui.IEditorPart;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** The uses of a name, a row for each line that has any. The two adapters let editors mark them and track edits. */
final class ReferenceResult extends AbstractTextSearchResult implements IEditorMatchAdapter, IFileMatchAdapter {
    private final ReferenceSearch search;

    record Row(Path path, int line, String text) {}

    ReferenceResult(ReferenceSearch search) {
        this.search = search;
    }

    @Override
    public String getLabel() {
        int count = getMatchCount();
        return "'" + search.name() + "' - " + count + (count == 1 ? " reference" : " references");
    }

    @Override
    public String getTooltip() {
        return getLabel();
    }

    @Override
    public @Nullable ImageDescriptor getImageDescriptor() {
        return null;
    }

    @Override
    public ISearchQuery getQuery() {
        return search;
    }

    @Override
    public IEditorMatchAdapter getEditorMatchAdapter() {
        return this;
    }

    @Override
    public IFileMatchAdapter getFileMatchAdapter() {
        return this;
    }

    @Override
    public boolean isShownInEditor(Match match, IEditorPart editor) {
        return pathIn(editor).equals(Optional.of(((Row) match.getElement()).path()));
    }

    @Override
    public Match[] computeContainedMatches(AbstractTextSearchResult result, IEditorPart editor) {
        return matchesIn(pathIn(editor));
    }

    @Override
    public Match[] computeContainedMatches(AbstractTextSearchResult result, IFile file) {
        return matchesIn(Optional.ofNullable(file.getLocation()).map(IPath::toPath));
    }

    @Override
    public @Nullable IFile getFile(Object row) {
        return WorkspaceFiles.inWorkspace(((Row) row).path()).orElse(null);
    }

    private Match[] matchesIn(Optional<Path> path) {
        return Stream.of(getElements())
                .filter(row -> path.equals(Optional.of(((Row) row).path())))
                .flatMap(row -> Stream.of(getMatches(row)))
                .toArray(Match[]::new);
    }

    private static Optional<Path> pathIn(IEditorPart editor) {
        return OpenDocuments.get().find(editor).map(MgDocument::path);
    }
}
