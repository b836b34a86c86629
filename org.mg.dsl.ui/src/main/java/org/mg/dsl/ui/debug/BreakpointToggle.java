package org.mg.dsl.ui.debug;

import java.util.Optional;
import java.util.Set;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.ui.actions.IToggleBreakpointsTarget;
import org.eclipse.debug.ui.actions.IToggleBreakpointsTargetFactory;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;

/** Toggle Breakpoint, and a double click in the gutter. */
public final class BreakpointToggle implements IToggleBreakpointsTarget {
    public static final class Factory implements IToggleBreakpointsTargetFactory {
        @Override
        public Set<String> getToggleTargets(IWorkbenchPart part, ISelection selection) {
            return fileOf(part).isPresent() ? Set.of(MgPlugin.ID) : Set.of();
        }

        @Override
        public @Nullable String getDefaultToggleTarget(IWorkbenchPart part, ISelection selection) {
            return fileOf(part).isPresent() ? MgPlugin.ID : null;
        }

        @Override
        public IToggleBreakpointsTarget createToggleTarget(String id) {
            return new BreakpointToggle();
        }

        @Override
        public String getToggleTargetName(String id) {
            return "Mountain Goat Breakpoints";
        }

        @Override
        public String getToggleTargetDescription(String id) {
            return "Breakpoints on the lines of .mg files";
        }
    }

    static Optional<IFile> fileOf(@Nullable IWorkbenchPart part) {
        return OpenDocuments.get().find(part).flatMap(MgDocument::file);
    }

    @Override
    public boolean canToggleLineBreakpoints(IWorkbenchPart part, ISelection selection) {
        return selection instanceof ITextSelection && fileOf(part).isPresent();
    }

    @Override
    public void toggleLineBreakpoints(IWorkbenchPart part, ISelection selection) throws CoreException {
        int line = ((ITextSelection) selection).getStartLine();
        Optional<SourceBreakpoint> existing = SourceBreakpoint.at((ITextEditor) part, line);
        if (existing.isPresent()) {
            existing.get().delete();
        } else {
            SourceBreakpoint.create(fileOf(part).orElseThrow(), line, SourceBreakpoint.Rules.NONE);
        }
    }

    @Override
    public boolean canToggleMethodBreakpoints(IWorkbenchPart part, ISelection selection) {
        return false;
    }

    @Override
    public void toggleMethodBreakpoints(IWorkbenchPart part, ISelection selection) {}

    @Override
    public boolean canToggleWatchpoints(IWorkbenchPart part, ISelection selection) {
        return false;
    }

    @Override
    public void toggleWatchpoints(IWorkbenchPart part, ISelection selection) {}
}
