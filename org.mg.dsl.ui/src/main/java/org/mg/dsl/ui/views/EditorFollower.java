package org.mg.dsl.ui.views;

import java.util.Optional;
import org.eclipse.jface.viewers.IPostSelectionProvider;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.ui.IPartListener2;
import org.eclipse.ui.IViewPart;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.IWorkbenchPartReference;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;

/** Tells a view about the source editor that was last active, and about the view itself coming into sight. */
final class EditorFollower implements IPartListener2 {
    private final IViewPart view;
    private final Runnable onChange;
    private final ISelectionChangedListener onCaretMoved;
    private Optional<ITextEditor> editor = Optional.empty();

    EditorFollower(IViewPart view, Runnable onChange, Runnable onCaretMoved) {
        this.view = view;
        this.onChange = onChange;
        this.onCaretMoved = event -> onCaretMoved.run();
    }

    void start() {
        page().addPartListener(this);
        consider(page().getActiveEditor());
    }

    void stop() {
        page().removePartListener(this);
        switchTo(Optional.empty());
    }

    Optional<ITextEditor> editor() {
        return editor;
    }

    Optional<MgDocument> document() {
        return editor.flatMap(OpenDocuments.get()::find);
    }

    @Override
    public void partActivated(IWorkbenchPartReference part) {
        consider(part.getPart(false));
    }

    @Override
    public void partBroughtToTop(IWorkbenchPartReference part) {
        consider(part.getPart(false));
    }

    @Override
    public void partVisible(IWorkbenchPartReference part) {
        if (view.equals(part.getPart(false))) {
            onChange.run();
        } else if (editor.isEmpty()) {
            consider(part.getPart(false));
        }
    }

    @Override
    public void partClosed(IWorkbenchPartReference part) {
        if (editor.isPresent() && editor.get().equals(part.getPart(false))) {
            switchTo(Optional.empty());
            onChange.run();
        }
    }

    /** Ignores editors of other files, so that opening a generated file or a data file does not empty the view. */
    private void consider(@Nullable IWorkbenchPart part) {
        if (part instanceof ITextEditor source
                && OpenDocuments.get().find(source).isPresent()
                && !editor.equals(Optional.of(source))) {
            switchTo(Optional.of(source));
            onChange.run();
        }
    }

    private void switchTo(Optional<ITextEditor> next) {
        editor.ifPresent(old -> caretOf(old).removePostSelectionChangedListener(onCaretMoved));
        editor = next;
        editor.ifPresent(now -> caretOf(now).addPostSelectionChangedListener(onCaretMoved));
    }

    private static IPostSelectionProvider caretOf(ITextEditor editor) {
        return (IPostSelectionProvider) editor.getSelectionProvider();
    }

    private IWorkbenchPage page() {
        return view.getSite().getPage();
    }
}
