package org.mg.dsl.ui.problems;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.mg.dsl.ui.MgJob;

/**
 * Refreshes our projects when another program has changed their files, so that the builder checks them again. By
 * default Eclipse notices such a change only when it reads the file, and it never reads a program's data.
 */
public final class DiskWatcher {
    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(2);

    /** A large project is looked at less often. */
    private static final int PAUSE_PER_LOOK = 50;

    private final Thread thread =
            Thread.ofPlatform().name("Mountain Goat disk watcher").daemon().unstarted(DiskWatcher::watch);

    public void start() {
        thread.start();
    }

    public void stop() {
        thread.interrupt();
    }

    private static void watch() {
        try {
            Duration spent = Duration.ZERO;
            while (true) {
                Thread.sleep(SHORTEST_PAUSE.plus(spent.multipliedBy(PAUSE_PER_LOOK)));
                Instant start = Instant.now();
                Stream.of(ResourcesPlugin.getWorkspace().getRoot().getProjects())
                        .filter(DiskWatcher::isOutdated)
                        .forEach(DiskWatcher::refresh);
                spent = Duration.between(start, Instant.now());
            }
        } catch (InterruptedException stopped) {
            // The plug-in is stopping.
        }
    }

    private static boolean isOutdated(IProject project) {
        try {
            return MgNature.isOn(project) && !project.isSynchronized(IResource.DEPTH_INFINITE);
        } catch (CoreException closedInTheMeantime) {
            return false;
        }
    }

    private static void refresh(IProject project) {
        var job = new MgJob("Refreshing " + project.getName()) {
            @Override
            protected void work(IProgressMonitor monitor) throws CoreException {
                project.refreshLocal(IResource.DEPTH_INFINITE, monitor);
            }
        };
        job.setSystem(true);
        job.schedule();
    }
}
