package org.mg.dsl.ui.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;

import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchManager;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.console.IConsoleConstants;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The programs that a test has started, and their console. */
public final class Launches implements AfterEachCallback {
    public static ILaunchManager manager() {
        return DebugPlugin.getDefault().getLaunchManager();
    }

    @Override
    public void afterEach(ExtensionContext test) throws CoreException {
        for (ILaunch launch : manager().getLaunches()) {
            launch.terminate();
            eventually(() -> assertThat(launch.isTerminated()).isTrue());
            manager().removeLaunch(launch);
        }
        // The Debug view logs an error if a configuration goes while it is still making a label for its launch.
        eventually(() -> assertThat(Job.getJobManager().find(null))
                .noneMatch(job -> job.getClass().getName().matches(".*debug\\.internal\\.ui\\.(model|viewers)\\..*")));
        for (ILaunchConfiguration configuration : manager().getLaunchConfigurations()) {
            configuration.delete();
        }
    }

    /** The latest. */
    public static IProcess process() {
        return List.of(manager().getProcesses()).getLast();
    }

    public static ProcessHandle handle() {
        return ProcessHandle.of(Long.parseLong(process().getAttribute(IProcess.ATTR_PROCESS_ID)))
                .orElseThrow();
    }

    public static StyledText awaitConsole(String output) {
        // A Console view misses a console that is added just while the view is being made.
        eventually(() -> assertThat(DebugUITools.getConsole(process())).isNotNull());
        Control console = Widgets.view(IConsoleConstants.ID_CONSOLE_VIEW);
        return await(() -> {
            StyledText text = Widgets.first(console, StyledText.class);
            assertThat(text.getText()).contains(output);
            return text;
        });
    }
}
