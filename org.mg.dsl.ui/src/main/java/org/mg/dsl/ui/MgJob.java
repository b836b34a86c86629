package org.mg.dsl.ui;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.Status;
import org.eclipse.core.runtime.jobs.Job;

/** Background work that the plug-in cancels, and waits for, before it stops. */
public abstract class MgJob extends Job {
    protected MgJob(String name) {
        super(name);
    }

    protected abstract void work(IProgressMonitor monitor) throws CoreException;

    @Override
    protected final IStatus run(IProgressMonitor monitor) {
        try {
            work(monitor);
            return Status.OK_STATUS;
        } catch (CoreException e) {
            return e.getStatus();
        }
    }

    @Override
    public final boolean belongsTo(Object family) {
        return family instanceof MgPlugin;
    }
}
