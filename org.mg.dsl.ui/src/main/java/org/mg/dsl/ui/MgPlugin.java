package org.mg.dsl.ui;

import static java.util.Objects.requireNonNull;

import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.plugin.AbstractUIPlugin;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.problems.LiveProblems;
import org.osgi.framework.BundleContext;

/** Owns the language server and the open documents, from the plug-in's first use to the workbench's end. */
public final class MgPlugin extends AbstractUIPlugin {
    public static final String ID = "org.mg.dsl.ui";

    private static @Nullable MgPlugin instance;

    private final OpenDocuments documents = new OpenDocuments();

    public static MgPlugin get() {
        return requireNonNull(instance, "the plug-in has not started");
    }

    public static OpenDocuments documents() {
        return get().documents;
    }

    @Override
    public void start(BundleContext context) throws Exception {
        super.start(context);
        instance = this;
        documents.addObserver(new LiveProblems());
        documents.server().start();
    }

    @Override
    public void stop(BundleContext context) throws Exception {
        documents.server().stop();
        Job.getJobManager().cancel(this);
        Job.getJobManager().join(this, null);
        super.stop(context);
    }
}
