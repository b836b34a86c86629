package org.mg.dsl.ui.workbench;

import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.feeds.Feeds;
import org.mg.dsl.ui.feeds.LatestPictures;
import org.mg.dsl.ui.problems.DiskWatcher;
import org.mg.dsl.ui.problems.LiveProblems;
import org.osgi.framework.BundleContext;

/** Runs the language server, and marks its problems, from the plug-in's first use to the workbench's end. */
public final class Activator extends MgPlugin {
    private final DiskWatcher disk = new DiskWatcher();

    @Override
    public void start(BundleContext context) throws Exception {
        super.start(context);
        OpenDocuments.get().addObserver(new LiveProblems());
        OpenDocuments.get().server().start();
        disk.start();
        Feeds.get().addObserver(new LatestPictures());
    }

    @Override
    public void stop(BundleContext context) throws Exception {
        disk.stop();
        OpenDocuments.get().server().stop();
        Feeds.get().stop();
        super.stop(context);
    }
}
