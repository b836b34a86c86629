package org.mg.dsl.ui.launch;

import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Status;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.server.MgcProcess;
import org.mg.dsl.ui.server.ServerException;

/** Starts {@code mgc run} in the program's project. The platform supplies the console and its stop button. */
public final class ProgramLauncher extends LaunchConfigurationDelegate {
    private static final String PROCESS_TYPE = MgPlugin.ID + ".program";

    @Override
    public void launch(ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
            throws CoreException {
        LaunchSettings program = LaunchSettings.of(configuration);
        IFile file = program.file()
                .orElseThrow(() ->
                        new CoreException(Status.error("There is no Mountain Goat file at " + program.path() + ".")));
        String[] command = command(file, program.flags());
        File directory = file.getProject().getLocation().toFile();
        String[] environment = DebugPlugin.getDefault().getLaunchManager().getEnvironment(configuration);
        DebugPlugin.newProcess(
                launch,
                DebugPlugin.exec(command, directory, environment),
                "on " + program.device(),
                Map.of(
                        IProcess.ATTR_PROCESS_TYPE, PROCESS_TYPE,
                        IProcess.ATTR_CMDLINE, DebugPlugin.renderArguments(command, null),
                        DebugPlugin.ATTR_WORKING_DIRECTORY, directory.getPath()));
    }

    /** Eclipse offers to save the files of these projects, and otherwise of all. */
    @Override
    protected IProject[] getBuildOrder(ILaunchConfiguration configuration, String mode) throws CoreException {
        return computeReferencedBuildOrder(LaunchSettings.of(configuration).file().stream()
                .map(IFile::getProject)
                .toArray(IProject[]::new));
    }

    /** {@code mgc} compiles the program itself. */
    @Override
    public boolean buildForLaunch(ILaunchConfiguration configuration, String mode, IProgressMonitor monitor) {
        return false;
    }

    private static String[] command(IFile file, List<String> flags) throws CoreException {
        try {
            return MgcProcess.command(Stream.concat(Stream.of("run", MgcProcess.argument(file)), flags.stream())
                            .toList())
                    .toArray(String[]::new);
        } catch (IOException e) {
            throw new CoreException(Status.error(ServerException.describe(e)));
        }
    }
}
