package org.mg.dsl.ui.tests.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IProjectDescription;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspaceRoot;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ILogListener;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Platform;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.core.runtime.preferences.IEclipsePreferences;
import org.eclipse.core.runtime.preferences.InstanceScope;
import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.preferences.ScopedPreferenceStore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.osgi.service.prefs.BackingStoreException;

/** Gives each test an empty project and a tidy window, and fails it if anything reaches the error log. */
@ExtendWith(Screenshots.class)
public abstract class InWorkbench {
    protected static final String PLUGIN = "org.mg.dsl.ui";
    protected static final String NATURE = PLUGIN + ".nature";

    protected final IWorkspaceRoot workspace = ResourcesPlugin.getWorkspace().getRoot();
    protected final IProject project = workspace.getProject("größe 1");
    protected final IPreferenceStore preferences = new ScopedPreferenceStore(InstanceScope.INSTANCE, PLUGIN);

    private final List<IStatus> logged = new CopyOnWriteArrayList<>();
    private final ILogListener logListener = (status, plugin) -> logged.add(status);

    @BeforeEach
    final void createProject() throws CoreException {
        Platform.addLogListener(logListener);
        project.create(null);
        project.open(null);
        User.pointAway();
        eventually(() -> {
            Shell window = Widgets.window();
            window.forceActive();
            assertThat(window.getDisplay().getActiveShell()).isEqualTo(window);
        });
    }

    @AfterEach
    final void tidyUp() throws CoreException, BackingStoreException, InterruptedException {
        inUi(() -> Widgets.popUps().stream()
                .filter(shell -> !shell.getText().isEmpty())
                .forEach(Shell::close));
        inUi(() -> page().closeAllEditors(false));
        IEclipsePreferences changed = InstanceScope.INSTANCE.getNode(PLUGIN);
        Stream.of(changed.keys()).forEach(changed::remove);
        // What is still being checked must not mark the next test's project, which has the same name.
        eventually(() -> assertThat(Job.getJobManager().find(null))
                .noneMatch(job -> job.getClass().getName().startsWith(PLUGIN)));
        workspace.delete(true, true, null);
        Job.getJobManager().join(ResourcesPlugin.FAMILY_AUTO_BUILD, null);
        Platform.removeLogListener(logListener);
        assertThat(logged).as("the error log").isEmpty();
    }

    protected final IFile write(String path, String text) throws CoreException {
        IFile file = project.getFile(path);
        if (file.getParent() instanceof IFolder folder && !folder.exists()) {
            folder.create(true, true, null);
        }
        file.write(text.getBytes(UTF_8), true, false, false, null);
        return file;
    }

    protected final Editor edit(String text) throws CoreException {
        return Editor.open(write("main.mg", text));
    }

    protected final void setNatures(String... ids) throws CoreException {
        IProjectDescription description = project.getDescription();
        description.setNatureIds(ids);
        project.setDescription(description, null);
    }

    protected static List<IMarker> errorsIn(IResource resource) throws CoreException {
        return Stream.of(resource.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE))
                .filter(marker -> marker.getAttribute(IMarker.SEVERITY, 0) == IMarker.SEVERITY_ERROR)
                .toList();
    }
}
