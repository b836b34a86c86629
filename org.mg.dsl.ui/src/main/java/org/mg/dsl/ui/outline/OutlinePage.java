package org.mg.dsl.ui.outline;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.eclipse.core.runtime.IAdapterFactory;
import org.eclipse.jface.viewers.IPostSelectionProvider;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.views.contentoutline.ContentOutlinePage;
import org.eclipse.ui.views.contentoutline.IContentOutlinePage;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;

/** The defs and bindings of an editor's source, with their signatures and shapes. It follows the caret. */
public final class OutlinePage extends ContentOutlinePage implements DocumentObserver {
    private final ITextEditor editor;
    private final Query query = Query.silent();
    private final ISelectionChangedListener onCaretMoved = event -> followCaret();
    private @Nullable SymbolTree tree;
    private boolean refreshing;

    /** The Outline view asks each editor for its page as an adapter. */
    public static final class Factory implements IAdapterFactory {
        @Override
        public <T> @Nullable T getAdapter(Object editor, Class<T> type) {
            return editor instanceof ITextEditor text
                            && OpenDocuments.get().find(text).isPresent()
                    ? type.cast(new OutlinePage(text))
                    : null;
        }

        @Override
        public Class<?>[] getAdapterList() {
            return new Class<?>[] {IContentOutlinePage.class};
        }
    }

    private OutlinePage(ITextEditor editor) {
        this.editor = editor;
    }

    @Override
    public void createControl(Composite parent) {
        super.createControl(parent);
        tree = new SymbolTree(getTreeViewer());
        caret().addPostSelectionChangedListener(onCaretMoved);
        OpenDocuments.get().addObserver(this);
        OpenDocuments.get().find(editor).ifPresent(this::refresh);
    }

    @Override
    protected int getTreeStyle() {
        return SWT.SINGLE | SWT.H_SCROLL | SWT.V_SCROLL;
    }

    @Override
    public void dispose() {
        query.cancel();
        OpenDocuments.get().removeObserver(this);
        caret().removePostSelectionChangedListener(onCaretMoved);
        super.dispose();
    }

    @Override
    public void analysed(MgDocument document, DocumentAnalysis analysis) {
        OpenDocuments.get().find(editor).filter(document::equals).ifPresent(this::refresh);
    }

    @Override
    public void selectionChanged(SelectionChangedEvent event) {
        super.selectionChanged(event);
        if (!refreshing && event.getStructuredSelection().getFirstElement() instanceof OutlineRow symbol) {
            editor.selectAndReveal(
                    symbol.nameRegion().getOffset(), symbol.nameRegion().getLength());
        }
    }

    private void refresh(MgDocument document) {
        query.ask(
                document,
                (server, text) -> server.getTextDocumentService().documentSymbol(new DocumentSymbolParams(text.id())),
                (lines, found) ->
                        show(OutlineRow.all(found.stream().map(Either::getRight).toList(), lines, "")));
    }

    private void show(List<OutlineRow> symbols) {
        quietly(() -> requireNonNull(tree).show(symbols));
        followCaret();
    }

    /** The viewer reports each selection that it makes or restores, which must not move the caret. */
    private void quietly(Runnable change) {
        refreshing = true;
        try {
            change.run();
        } finally {
            refreshing = false;
        }
    }

    private void followCaret() {
        if (!getControl().isFocusControl()) {
            quietly(() ->
                    requireNonNull(tree).select(Editors.selectionOf(editor).getOffset()));
        }
    }

    private IPostSelectionProvider caret() {
        return (IPostSelectionProvider) editor.getSelectionProvider();
    }
}
