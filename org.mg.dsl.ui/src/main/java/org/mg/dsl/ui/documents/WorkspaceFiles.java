package org.mg.dsl.ui.documents;

import java.net.URI;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.filebuffers.IFileBuffer;
import org.eclipse.core.filesystem.URIUtil;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.ui.IEditorPart;
import org.jspecify.annotations.Nullable;

/** Translates between the workspace's files, the file system's paths and the server's URIs. */
public final class WorkspaceFiles {
    public static final String EXTENSION = "mg";

    private WorkspaceFiles() {}

    public static boolean isSource(IResource resource) {
        return resource instanceof IFile
                && EXTENSION.equals(resource.getFileExtension())
                && resource.getLocation() != null;
    }

    /** The source files among the selected things, or else the one in the active editor. */
    public static List<IFile> chosen(@Nullable ISelection selection, @Nullable IEditorPart editor) {
        Stream<?> things = selection instanceof IStructuredSelection structured ? structured.stream() : Stream.empty();
        List<IFile> selected = sourcesAmong(things);
        return selected.isEmpty() ? sourcesAmong(Stream.ofNullable(editor).map(IEditorPart::getEditorInput)) : selected;
    }

    public static Optional<Path> path(String uri) {
        return uri.startsWith("file:") ? Optional.of(Path.of(URI.create(uri)).normalize()) : Optional.empty();
    }

    /** With nested projects, the file of the editor that has it open, or else that of the innermost project. */
    public static Optional<IFile> inWorkspace(Path path) {
        return OpenDocuments.get()
                .find(path)
                .map(MgDocument::file)
                .orElseGet(() -> Stream.of(root().findFilesForLocationURI(path.toUri()))
                        .filter(IFile::exists)
                        .min(Comparator.comparingInt(file -> file.getFullPath().segmentCount())));
    }

    static Optional<IFile> inWorkspace(IFileBuffer buffer) {
        return Optional.ofNullable(buffer.getLocation())
                .map(location -> root().findMember(location) instanceof IFile file ? file : null);
    }

    static Optional<Path> path(IFileBuffer buffer) {
        return Optional.ofNullable(buffer.getFileStore())
                .map(store -> URIUtil.toPath(store.toURI()))
                .map(IPath::toPath);
    }

    private static List<IFile> sourcesAmong(Stream<?> things) {
        return things.map(thing -> Adapters.adapt(thing, IResource.class))
                .filter(resource -> resource != null && isSource(resource))
                .map(IFile.class::cast)
                .toList();
    }

    private static IWorkspaceRoot root() {
        return ResourcesPlugin.getWorkspace().getRoot();
    }
}
