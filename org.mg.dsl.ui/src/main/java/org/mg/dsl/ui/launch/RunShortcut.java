package org.mg.dsl.ui.launch;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationType;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.debug.ui.ILaunchShortcut;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.ui.IEditorPart;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** Run As, Debug As and Profile As &gt; Mountain Goat Program. It reuses the file's launch configuration, and with it the chosen device. */
public final class RunShortcut implements ILaunchShortcut {
    @Override
    public void launch(ISelection selection, String mode) {
        launch(WorkspaceFiles.chosen(selection, null), mode);
    }

    @Override
    public void launch(IEditorPart editor, String mode) {
        launch(WorkspaceFiles.chosen(null, editor), mode);
    }

    private static void launch(List<IFile> files, String mode) {
        try {
            for (IFile file : files) {
                DebugUITools.launch(configurationFor(file), mode);
            }
        } catch (CoreException e) {
            Ui.showError("Run", e.getStatus().getMessage());
        }
    }

    /** Its launch configuration is not saved, since the line would soon be another. */
    public static void debugTest(IFile file, String name, int line) {
        ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
        try {
            ILaunchConfigurationWorkingCopy once = manager.getLaunchConfigurationType(LaunchSettings.LAUNCH_TYPE)
                    .newInstance(null, manager.generateLaunchConfigurationName(name));
            LaunchSettings.of(file).writeTo(once);
            once.setAttribute(LaunchSettings.TEST_LINE, line);
            DebugUITools.launch(once, ILaunchManager.DEBUG_MODE);
        } catch (CoreException e) {
            Ui.showError("Debug", e.getStatus().getMessage());
        }
    }

    private static ILaunchConfiguration configurationFor(IFile file) throws CoreException {
        ILaunchManager manager = DebugPlugin.getDefault().getLaunchManager();
        ILaunchConfigurationType type = manager.getLaunchConfigurationType(LaunchSettings.LAUNCH_TYPE);
        for (ILaunchConfiguration existing : manager.getLaunchConfigurations(type)) {
            if (LaunchSettings.of(existing).file().equals(Optional.of(file))) {
                return existing;
            }
        }
        ILaunchConfigurationWorkingCopy created =
                type.newInstance(null, manager.generateLaunchConfigurationName(file.getName()));
        LaunchSettings.of(file).writeTo(created);
        return created.doSave();
    }
}
