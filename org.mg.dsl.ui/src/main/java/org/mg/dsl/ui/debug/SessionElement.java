package org.mg.dsl.ui.debug;

import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.core.model.DebugElement;
import org.eclipse.debug.core.model.IDebugTarget;
import org.eclipse.debug.core.model.IStep;
import org.eclipse.debug.core.model.ISuspendResume;
import org.eclipse.debug.core.model.ITerminate;
import org.mg.dsl.ui.MgPlugin;

/** A row of the Debug view. A program has one thread, so whichever is selected, the buttons do the same. */
abstract class SessionElement extends DebugElement implements ISuspendResume, IStep, ITerminate {
    private final DebugSession session;

    @SuppressWarnings("NullAway") // getDebugTarget is overridden.
    SessionElement(DebugSession session) {
        super(null);
        this.session = session;
    }

    final DebugSession session() {
        return session;
    }

    @Override
    public final String getModelIdentifier() {
        return MgPlugin.ID;
    }

    @Override
    public final IDebugTarget getDebugTarget() {
        return session.target();
    }

    @Override
    public final ILaunch getLaunch() {
        return session.launch();
    }

    @Override
    public final boolean isSuspended() {
        return session.state() instanceof DebugSession.State.Stopped;
    }

    @Override
    public final boolean isStepping() {
        return session.state() instanceof DebugSession.State.Running running && running.isStepping();
    }

    @Override
    public final boolean isTerminated() {
        return session.state() instanceof DebugSession.State.Ended;
    }

    @Override
    public final boolean canSuspend() {
        return session.state() instanceof DebugSession.State.Running;
    }

    @Override
    public final boolean canResume() {
        return isSuspended();
    }

    @Override
    public final boolean canStepInto() {
        return isSuspended();
    }

    @Override
    public final boolean canStepOver() {
        return isSuspended();
    }

    @Override
    public final boolean canStepReturn() {
        return isSuspended();
    }

    @Override
    public final boolean canTerminate() {
        return !isTerminated();
    }

    @Override
    public final void suspend() {
        session.pause();
    }

    @Override
    public final void resume() {
        session.move(Motion.RESUME);
    }

    @Override
    public final void stepInto() {
        session.move(Motion.STEP_INTO);
    }

    @Override
    public final void stepOver() {
        session.move(Motion.STEP_OVER);
    }

    @Override
    public final void stepReturn() {
        session.move(Motion.STEP_RETURN);
    }

    @Override
    public final void terminate() {
        session.terminate();
    }
}
