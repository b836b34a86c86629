package org.mg.dsl.ui.documents;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.lsp4j.Range;
import org.eclipse.ui.IEditorInput;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.ide.FileStoreEditorInput;
import org.eclipse.ui.part.FileEditorInput;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.texteditor.ITextEditorExtension2;
import org.mg.dsl.ui.Ui;

/** Opens the files that the server names, inside the workspace or not. */
public final class Editors {
    public static final String GENERIC_EDITOR = "org.eclipse.ui.genericeditor.GenericEditor";

    private Editors() {}

    public static Optional<ITextEditor> open(IFile file) {
        return open(new FileEditorInput(file));
    }

    public static Optional<ITextEditor> open(Path path) {
        return open(inputOf(path));
    }

    public static IEditorInput inputOf(Path path) {
        return WorkspaceFiles.inWorkspace(path)
                .<IEditorInput>map(FileEditorInput::new)
                .orElseGet(
                        () -> new FileStoreEditorInput(EFS.getLocalFileSystem().getStore(path.toUri())));
    }

    public static void reveal(Path path, Range range) {
        open(path).ifPresent(editor -> {
            IRegion region = new Lines(textOf(editor).get()).region(range);
            editor.selectAndReveal(region.getOffset(), region.getLength());
        });
    }

    public static IDocument textOf(ITextEditor editor) {
        return editor.getDocumentProvider().getDocument(editor.getEditorInput());
    }

    public static ITextSelection selectionOf(ITextEditor editor) {
        return (ITextSelection) editor.getSelectionProvider().getSelection();
    }

    /** Asks whether a read-only file may be changed, as typing in it would. */
    public static boolean mayEdit(ITextEditor editor) {
        return editor instanceof ITextEditorExtension2 validating && validating.validateEditorInputState();
    }

    public static Optional<ITextEditor> owning(ITextViewer viewer) {
        return Stream.of(PlatformUI.getWorkbench().getWorkbenchWindows())
                .flatMap(window -> Stream.of(window.getPages()))
                .flatMap(page -> Stream.of(page.getEditorReferences()))
                .map(reference -> reference.getEditor(false) instanceof ITextEditor editor ? editor : null)
                .filter(editor -> editor != null && viewer.equals(editor.getAdapter(ITextViewer.class)))
                .findAny();
    }

    private static Optional<ITextEditor> open(IEditorInput input) {
        return Ui.activePage().map(page -> {
            try {
                return Adapters.adapt(page.openEditor(input, GENERIC_EDITOR), ITextEditor.class);
            } catch (PartInitException e) {
                Ui.showError("Cannot Open " + input.getName(), e.getStatus().getMessage());
                return null;
            }
        });
    }
}
