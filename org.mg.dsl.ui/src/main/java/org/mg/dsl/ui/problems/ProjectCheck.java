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
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.FileText;
import org.mg.dsl.ui.documents.SourceFiles;
import org.mg.dsl.ui.server.ServerException;

/** Marks the problems of a project's closed files. The open ones are the language server's. */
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
        project.deleteMarkers(Problem.MARKER_TYPE, false, IResource.DEPTH_ZERO);
        if (files.isEmpty()) {
            return;
        }
        try {
            CheckReport report = CheckReport.of(project, files, cancelled);
            for (IFile file : files) {
                List<Diagnostic> found = report.about(file);
                if (file.exists() && isClosed(file) && MgNature.isOn(project)) {
                    Problem.mark(file, found.isEmpty() ? List.of() : Problem.all(found, FileText.linesOf(file)));
                }
            }
        } catch (IOException e) {
            String message = "The closed files were not checked: " + ServerException.describe(e);
            project.createMarker(
                    Problem.MARKER_TYPE, Map.of(IMarker.SEVERITY, IMarker.SEVERITY_ERROR, IMarker.MESSAGE, message));
        }
    }

    private static Stream<IFile> sources(IProject project) throws CoreException {
        var files = new ArrayList<IFile>();
        project.accept(resource -> {
            if (SourceFiles.isSource(resource)
                    && Files.isReadable(resource.getLocation().toPath())) {
                files.add((IFile) resource);
            }
            return !resource.isDerived();
        });
        return files.stream();
    }

    private static boolean isClosed(IFile file) {
        return MgPlugin.documents().find(file.getLocation().toPath()).isEmpty();
    }
}
