package org.mg.dsl.ui.workbench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.ui.actions.WorkspaceModifyOperation;
import org.eclipse.ui.dialogs.WizardNewProjectCreationPage;
import org.eclipse.ui.wizards.newresource.BasicNewProjectResourceWizard;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.problems.MgNature;
import org.mg.dsl.ui.server.ServerException;

/** New &gt; Mountain Goat Project: a project with the nature, and an example to run. */
public final class NewProjectWizard extends BasicNewResourceWizard implements IExecutableExtension {
    static final String ID = MgPlugin.ID + ".newProject";

    private static final String EXAMPLE = "main.mg";

    private final WizardNewProjectCreationPage page = new WizardNewProjectCreationPage("project");
    private @Nullable IConfigurationElement declaration;

    @Override
    public void setInitializationData(IConfigurationElement element, String property, Object data) {
        declaration = element;
    }

    @Override
    public void addPages() {
        setWindowTitle("New Mountain Goat Project");
        page.setTitle("Mountain Goat Project");
        page.setDescription("Create a project with an example program.");
        addPage(page);
    }

    @Override
    public boolean performFinish() {
        IProject project = page.getProjectHandle();
        IProjectDescription description = project.getWorkspace().newProjectDescription(project.getName());
        description.setLocationURI(page.useDefaults() ? null : page.getLocationURI());
        try {
            getContainer().run(true, false, new WorkspaceModifyOperation() {
                @Override
                protected void execute(IProgressMonitor monitor) throws CoreException, InvocationTargetException {
                    create(project, description);
                }
            });
        } catch (InvocationTargetException | InterruptedException e) {
            page.setErrorMessage(ServerException.describe(requireNonNullElse(e.getCause(), e)));
            return false;
        }
        BasicNewProjectResourceWizard.updatePerspective(declaration);
        selectAndReveal(project.getFile(EXAMPLE));
        Editors.open(project.getFile(EXAMPLE));
        return true;
    }

    /** The folder may hold files already, even a project's: they are kept. */
    private static void create(IProject project, IProjectDescription location)
            throws CoreException, InvocationTargetException {
        project.create(location, null);
        project.open(null);
        project.setDefaultCharset(UTF_8.name(), null);
        MgNature.addTo(project);
        if (!project.getFile(EXAMPLE).exists()) {
            try (InputStream example =
                    MgPlugin.get().getBundle().getEntry("templates/" + EXAMPLE).openStream()) {
                project.getFile(EXAMPLE).create(example, false, null);
            } catch (IOException e) {
                throw new InvocationTargetException(e);
            }
        }
    }
}
