package org.mg.dsl.ui.debug;

import org.eclipse.debug.core.model.IBreakpoint;
import org.eclipse.debug.core.model.IStackFrame;
import org.eclipse.debug.core.model.IThread;
import org.jspecify.annotations.Nullable;

/** The one thread of a program. */
final class ProgramThread extends SessionElement implements IThread {
    ProgramThread(DebugSession session) {
        super(session);
    }

    @Override
    public String getName() {
        return switch (session().state()) {
            case DebugSession.State.Running running -> running.isStepping() ? "Stepping" : "Running";
            case DebugSession.State.Stopped stopped ->
                stopped.failure().lines().findFirst().orElse("Suspended");
            case DebugSession.State.Ended ended -> "Ended";
        };
    }

    @Override
    public IStackFrame[] getStackFrames() {
        return session().frames().toArray(IStackFrame[]::new);
    }

    @Override
    public boolean hasStackFrames() {
        return !session().frames().isEmpty();
    }

    @Override
    public @Nullable IStackFrame getTopStackFrame() {
        return session().frames().stream().findFirst().orElse(null);
    }

    @Override
    public int getPriority() {
        return 0;
    }

    @Override
    public IBreakpoint[] getBreakpoints() {
        return new IBreakpoint[0];
    }
}
