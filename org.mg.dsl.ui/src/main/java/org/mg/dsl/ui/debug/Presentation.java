package org.mg.dsl.ui.debug;

import java.nio.file.Path;
import org.eclipse.core.resources.IFile;
import org.eclipse.debug.core.model.IValue;
import org.eclipse.debug.ui.IDebugModelPresentation;
import org.eclipse.debug.ui.IValueDetailListener;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.part.FileEditorInput;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.Editors;

/** The labels of the debug model, and the editors of its frames and breakpoints. Without a label, Eclipse uses its own. */
public final class Presentation extends LabelProvider implements IDebugModelPresentation {
    @Override
    public @Nullable String getText(Object element) {
        return switch (element) {
            case Frame frame -> frame.getName() + "  " + frame.source().getFileName() + ":" + frame.getLineNumber();
            case SourceBreakpoint breakpoint ->
                breakpoint.file().getName() + ":" + breakpoint.line()
                        + breakpoint.rules().describe();
            default -> null;
        };
    }

    @Override
    public void computeDetail(IValue value, IValueDetailListener listener) {
        listener.detailComputed(value, value instanceof Value ours ? ours.getValueString() : "");
    }

    @Override
    public @Nullable IEditorInput getEditorInput(Object element) {
        return switch (element) {
            case Path source -> Editors.inputOf(source);
            case SourceBreakpoint breakpoint when breakpoint.file() instanceof IFile file -> new FileEditorInput(file);
            default -> null;
        };
    }

    @Override
    public String getEditorId(IEditorInput input, Object element) {
        return Editors.GENERIC_EDITOR;
    }

    @Override
    public void setAttribute(String attribute, Object value) {}
}
