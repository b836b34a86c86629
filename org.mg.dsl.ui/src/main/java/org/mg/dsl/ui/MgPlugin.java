package org.mg.dsl.ui;

import static java.util.Objects.requireNonNull;

import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.ui.plugin.AbstractUIPlugin;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;

/** The running plug-in: its files, preferences and jobs. {@code workbench.Activator} adds the language server. */
public abstract class MgPlugin extends AbstractUIPlugin {
    public static final String ID = "org.mg.dsl.ui";

    private static @Nullable MgPlugin instance;

    public static MgPlugin get() {
        return requireNonNull(instance, "the plug-in has not started");
    }

    @Override
    public void start(BundleContext context) throws Exception {
        super.start(context);
        instance = this;
    }

    @Override
    public void stop(BundleContext context) throws Exception {
        Job.getJobManager().cancel(this);
        Job.getJobManager().join(this, null);
        super.stop(context);
    }
}
