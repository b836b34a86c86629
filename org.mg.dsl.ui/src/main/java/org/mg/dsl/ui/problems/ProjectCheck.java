package org.mg.dsl.ui.problems;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.lsp4j.Diagnostic;
import org.mg.dsl.ui.MgJob;
import org.mg.dsl.ui.documents.FileText;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.WorkspaceFiles;
import org.mg.dsl.ui.server.ServerException;

/** Marks the problems of a project's closed files. {@link LiveProblems} marks the open ones. */
final class ProjectCheck {
    private ProjectCheck() {}

    static void schedule(IProject project) {
        new MgJob("Checking " + project.getName()) {
            @Override
            protected void work(IProgressMonitor monitor) throws CoreException {
                ProjectCheck.run(project, monitor::isCanceled);
            }
        }.schedule();
    }

    /** One check at a time, so that an older one's markers cannot replace a newer one's. */
    static synchronized void run(IProject project, BooleanSupplier cancelled) throws CoreException {
        try {
            markClosedFiles(project, cancelled);
        } catch (CoreException | RuntimeException e) {
            // A project that was closed or deleted in the meantime has no location, and needs no markers.
            if (project.isAccessible()) {
                throw e;
            }
        }
    }

    private static void markClosedFiles(IProject project, BooleanSupplier cancelled) throws CoreException {
        List<IFile> files = sources(project).filter(ProjectCheck::isClosed).toList();
        project.deleteMarkers(ProblemMarker.MARKER_TYPE, false, IResource.DEPTH_ZERO);
        if (files.isEmpty()) {
            return;
        }
        try {
            CheckReport report = CheckReport.of(project, files, cancelled);
            for (IFile file : files) {
                List<Diagnostic> found = report.about(file);
                if (file.exists() && isClosed(file) && MgNature.isOn(project)) {
                    ProblemMarker.mark(
                            file, found.isEmpty() ? List.of() : ProblemMarker.all(found, FileText.linesOf(file)));
                }
            }
        } catch (IOException e) {
            String message = "The closed files were not checked: " + ServerException.describe(e);
            project.createMarker(
                    ProblemMarker.MARKER_TYPE,
                    Map.of(IMarker.SEVERITY, IMarker.SEVERITY_ERROR, IMarker.MESSAGE, message));
        }
    }

    static Stream<IFile> sources(IProject project) throws CoreException {
        var files = new ArrayList<IFile>();
        project.accept(resource -> {
            if (WorkspaceFiles.isSource(resource)
                    && Files.isReadable(resource.getLocation().toPath())) {
                files.add((IFile) resource);
            }
            return !resource.isDerived();
        });
        return files.stream();
    }

    private static boolean isClosed(IFile file) {
        return OpenDocuments.get().find(file.getLocation().toPath()).isEmpty();
    }
}
