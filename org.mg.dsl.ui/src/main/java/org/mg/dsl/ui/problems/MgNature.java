package org.mg.dsl.ui.problems;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;
import org.eclipse.core.resources.ICommand;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IProjectNature;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;

/** Marks a project whose closed files are checked too. */
public final class MgNature implements IProjectNature {
    public static final String ID = MgPlugin.ID + ".nature";

    private @Nullable IProject project;

    static boolean isOn(IProject project) throws CoreException {
        return project.isOpen() && project.hasNature(ID);
    }

    public static void addTo(IProject project) throws CoreException {
        IProjectDescription description = project.getDescription();
        description.setNatureIds(Stream.concat(Stream.of(description.getNatureIds()), Stream.of(ID))
                .distinct()
                .toArray(String[]::new));
        project.setDescription(description, null);
    }

    @Override
    public void configure() throws CoreException {
        ICommand builder = getProject().getDescription().newCommand();
        builder.setBuilderName(MgBuilder.ID);
        replaceOurBuilders(Stream.of(builder));
    }

    @Override
    public void deconfigure() throws CoreException {
        replaceOurBuilders(Stream.empty());
        getProject().deleteMarkers(ProblemMarker.MARKER_TYPE, false, IResource.DEPTH_INFINITE);
    }

    @Override
    public IProject getProject() {
        return requireNonNull(project);
    }

    @Override
    public void setProject(IProject project) {
        this.project = project;
    }

    private void replaceOurBuilders(Stream<ICommand> ours) throws CoreException {
        IProjectDescription description = getProject().getDescription();
        Stream<ICommand> others = Stream.of(description.getBuildSpec())
                .filter(command -> !command.getBuilderName().equals(MgBuilder.ID));
        description.setBuildSpec(Stream.concat(others, ours).toArray(ICommand[]::new));
        getProject().setDescription(description, null);
    }
}
