package org.mg.dsl.ui.debug;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.core.resources.IMarkerDelta;
import org.eclipse.core.resources.IResource;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.IBreakpointManager;
import org.eclipse.debug.core.IBreakpointManagerListener;
import org.eclipse.debug.core.model.IBreakpoint;
import org.eclipse.debug.core.model.IDebugTarget;
import org.eclipse.debug.core.model.IMemoryBlock;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.core.model.IThread;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.jface.util.PropertyChangeEvent;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.server.Answers;

/** The program. It keeps the adapter's breakpoints the same as the workbench's. */
final class DebugTarget extends SessionElement
        implements IDebugTarget, IBreakpointManagerListener, IPropertyChangeListener {
    private final IBreakpointManager breakpoints = DebugPlugin.getDefault().getBreakpointManager();

    DebugTarget(DebugSession session) {
        super(session);
    }

    void startSendingBreakpoints() {
        breakpoints.addBreakpointListener(this);
        breakpoints.addBreakpointManagerListener(this);
        Settings.store().addPropertyChangeListener(this);
        sendAll();
    }

    void stopSendingBreakpoints() {
        breakpoints.removeBreakpointListener(this);
        breakpoints.removeBreakpointManagerListener(this);
        Settings.store().removePropertyChangeListener(this);
    }

    private void sendAll() {
        SourceBreakpoint.all().map(SourceBreakpoint::file).distinct().forEach(this::send);
        sendFailureFilters();
    }

    private void sendFailureFilters() {
        var wanted = new SetExceptionBreakpointsArguments();
        wanted.setFilters(Map.of(Settings.STOP_AT_FAILURES, "failures", Settings.STOP_AT_NAN, "nan").entrySet().stream()
                .filter(filter -> breakpoints.isEnabled() && Settings.store().getBoolean(filter.getKey()))
                .map(Map.Entry::getValue)
                .toArray(String[]::new));
        Answers.whenDone(session().ask(adapter -> adapter.setExceptionBreakpoints(wanted)), (set, ended) -> {});
    }

    private void send(IResource file) {
        if (file.getLocation() == null) {
            return;
        }
        List<SourceBreakpoint> wanted = SourceBreakpoint.all()
                .filter(breakpoint -> breakpoint.file().equals(file) && breakpoint.isOn() && breakpoints.isEnabled())
                .toList();
        var arguments = new SetBreakpointsArguments();
        arguments.setSource(new Source());
        arguments.getSource().setPath(file.getLocation().toOSString());
        arguments.setBreakpoints(wanted.stream()
                .map(SourceBreakpoint::inProtocol)
                .toArray(org.eclipse.lsp4j.debug.SourceBreakpoint[]::new));
        Answers.whenDone(session().ask(adapter -> adapter.setBreakpoints(arguments)), (placed, ended) -> {
            for (int i = 0; ended == null && i < wanted.size(); i++) {
                report(file, wanted.get(i), placed.getBreakpoints()[i]);
            }
        });
    }

    /** A plain breakpoint in another file may well be meant for another program. */
    private void report(IResource file, SourceBreakpoint wanted, org.eclipse.lsp4j.debug.Breakpoint placed) {
        boolean isMeant = file.getLocation().toPath().equals(session().program())
                || !wanted.rules().equals(SourceBreakpoint.Rules.NONE);
        if (!placed.isVerified() && isMeant) {
            session()
                    .complain(file.getLocation() + ":" + placed.getLine() + ": this breakpoint is ignored: "
                            + placed.getMessage());
        }
    }

    @Override
    public void breakpointAdded(IBreakpoint breakpoint) {
        if (breakpoint instanceof SourceBreakpoint ours) {
            send(ours.file());
        }
    }

    @Override
    public void breakpointRemoved(IBreakpoint breakpoint, IMarkerDelta delta) {
        breakpointAdded(breakpoint);
    }

    @Override
    public void breakpointChanged(IBreakpoint breakpoint, IMarkerDelta delta) {
        breakpointAdded(breakpoint);
    }

    @Override
    public void breakpointManagerEnablementChanged(boolean enabled) {
        sendAll();
    }

    @Override
    public void propertyChange(PropertyChangeEvent event) {
        sendFailureFilters();
    }

    @Override
    public boolean supportsBreakpoint(IBreakpoint breakpoint) {
        return breakpoint instanceof SourceBreakpoint;
    }

    @Override
    public String getName() {
        return session().program().getFileName().toString();
    }

    @Override
    public @Nullable IProcess getProcess() {
        return Stream.of(getLaunch().getProcesses()).findFirst().orElse(null);
    }

    @Override
    public IThread[] getThreads() {
        return hasThreads() ? new IThread[] {session().thread()} : new IThread[0];
    }

    @Override
    public boolean hasThreads() {
        return !isTerminated();
    }

    @Override
    public boolean canDisconnect() {
        return false;
    }

    @Override
    public void disconnect() {}

    @Override
    public boolean isDisconnected() {
        return false;
    }

    @Override
    public boolean supportsStorageRetrieval() {
        return false;
    }

    @Override
    public @Nullable IMemoryBlock getMemoryBlock(long address, long length) {
        return null;
    }
}
