package org.mg.dsl.ui.launch;

import java.io.IOException;
import java.util.HashMap;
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
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.LaunchConfigurationDelegate;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.debug.DebugSession;
import org.mg.dsl.ui.feeds.Feed;
import org.mg.dsl.ui.feeds.Feeds;
import org.mg.dsl.ui.server.MgcProcess;
import org.mg.dsl.ui.server.ServerException;

/** Starts {@code mgc run} or {@code mgc dap} in the program's project. The platform supplies the console and its stop button. */
public final class ProgramLauncher extends LaunchConfigurationDelegate {
    private static final String PROCESS_TYPE = MgPlugin.ID + ".program";

    @Override
    public void launch(ILaunchConfiguration configuration, String mode, ILaunch launch, IProgressMonitor monitor)
            throws CoreException {
        LaunchSettings program = LaunchSettings.of(configuration);
        IFile file = program.file()
                .orElseThrow(() ->
                        new CoreException(Status.error("There is no Mountain Goat file at " + program.path() + ".")));
        Feed feed = Feeds.get().emptied(file.getLocation().toPath(), Feed.Use.RUN);
        try {
            if (mode.equals(ILaunchManager.DEBUG_MODE)) {
                debug(launch, program, builder(List.of("dap"), file, configuration), feed);
            } else {
                LaunchSettings run = mode.equals(ILaunchManager.PROFILE_MODE) ? program.profiled() : program;
                List<String> arguments = Stream.concat(
                                Stream.of("run", MgcProcess.argument(file)), run.flags().stream())
                        .toList();
                ProcessBuilder builder = builder(arguments, file, configuration);
                builder.environment().put(Feed.VARIABLE, feed.folder().toString());
                addToConsole(launch, builder.start(), builder, "on " + run.device());
            }
        } catch (IOException e) {
            throw new CoreException(Status.error(ServerException.describe(e)));
        }
    }

    private static void debug(ILaunch launch, LaunchSettings program, ProcessBuilder adapter, Feed feed)
            throws IOException, CoreException {
        var request = new HashMap<String, Object>(
                Map.of("args", program.words(), "feed", feed.folder().toString()));
        ILaunchConfiguration configuration = launch.getLaunchConfiguration();
        if (configuration.hasAttribute(LaunchSettings.TEST_LINE)) {
            request.put("test", configuration.getAttribute(LaunchSettings.TEST_LINE, 0));
        }
        var session = new DebugSession(launch, feed.source(), adapter.start());
        addToConsole(launch, session.process(), adapter, "on cpu");
        session.start(request);
    }

    private static ProcessBuilder builder(List<String> arguments, IFile file, ILaunchConfiguration configuration)
            throws IOException, CoreException {
        var builder = new ProcessBuilder(MgcProcess.command(arguments))
                .directory(file.getProject().getLocation().toFile());
        String[] environment = DebugPlugin.getDefault().getLaunchManager().getEnvironment(configuration);
        if (environment != null) {
            builder.environment().clear();
            Stream.of(environment)
                    .map(entry -> entry.split("=", 2))
                    .forEach(entry -> builder.environment().put(entry[0], entry[1]));
        }
        return builder;
    }

    private static void addToConsole(ILaunch launch, Process process, ProcessBuilder origin, String label) {
        DebugPlugin.newProcess(
                launch,
                process,
                label,
                Map.of(
                        IProcess.ATTR_PROCESS_TYPE, PROCESS_TYPE,
                        IProcess.ATTR_CMDLINE,
                                DebugPlugin.renderArguments(origin.command().toArray(String[]::new), null),
                        DebugPlugin.ATTR_WORKING_DIRECTORY, origin.directory().getPath()));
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
}
