package org.mg.dsl.ui.problems;

import java.io.File;
import java.util.Set;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.wizards.datatransfer.ProjectConfigurator;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;

/** Gives the nature to a folder with sources, when it is opened through Open Projects from File System. */
public final class ProjectDetector implements ProjectConfigurator {
    /** Configure &gt; Add Mountain Goat Nature. */
    public static final class AddNature extends AbstractHandler {
        @Override
        public @Nullable Object execute(ExecutionEvent event) {
            for (Object selected : HandlerUtil.getCurrentStructuredSelection(event)) {
                add(Adapters.adapt(selected, IResource.class).getProject());
            }
            return null;
        }
    }

    /** No file marks the root of a project, so none is found inside the chosen folder. */
    @Override
    public Set<File> findConfigurableLocations(File root, IProgressMonitor monitor) {
        return Set.of();
    }

    @Override
    public boolean shouldBeAnEclipseProject(IContainer folder, IProgressMonitor monitor) {
        return false;
    }

    @Override
    public Set<IFolder> getFoldersToIgnore(IProject project, IProgressMonitor monitor) {
        return Set.of();
    }

    @Override
    public boolean canConfigure(IProject project, Set<IPath> ignored, IProgressMonitor monitor) {
        try {
            return ProjectCheck.sources(project).findAny().isPresent();
        } catch (CoreException closedInTheMeantime) {
            return false;
        }
    }

    @Override
    public void configure(IProject project, Set<IPath> ignored, IProgressMonitor monitor) {
        add(project);
    }

    private static void add(IProject project) {
        try {
            MgNature.addTo(project);
        } catch (CoreException e) {
            Ui.showError("Cannot Configure " + project.getName(), e.getStatus().getMessage());
        }
    }
}
