package org.mg.dsl.ui.problems;

import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceDelta;
import org.eclipse.core.resources.IncrementalProjectBuilder;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.core.runtime.jobs.ISchedulingRule;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;

/**
 * Checks the whole project after any change but to derived files: only the compiler knows who imports or loads what.
 */
public final class MgBuilder extends IncrementalProjectBuilder {
    static final String ID = MgPlugin.ID + ".builder";

    @Override
    protected IProject @Nullable [] build(int kind, Map<String, String> arguments, IProgressMonitor monitor)
            throws CoreException {
        IResourceDelta delta = kind == FULL_BUILD ? null : getDelta(getProject());
        if (delta == null || touchesInput(delta)) {
            try {
                // An automatic build is interrupted when the user saves, and is then started again.
                ProjectCheck.run(getProject(), () -> monitor.isCanceled() || isInterrupted());
            } catch (OperationCanceledException e) {
                forgetLastBuiltState();
                throw e;
            }
        }
        return null;
    }

    /** The build only writes markers, so it need not lock the workspace. */
    @Override
    public @Nullable ISchedulingRule getRule(int kind, Map<String, String> arguments) {
        return null;
    }

    private static boolean touchesInput(IResourceDelta delta) {
        IResource resource = delta.getResource();
        return !resource.isDerived()
                && (resource instanceof IFile
                        || Stream.of(delta.getAffectedChildren()).anyMatch(MgBuilder::touchesInput));
    }
}
