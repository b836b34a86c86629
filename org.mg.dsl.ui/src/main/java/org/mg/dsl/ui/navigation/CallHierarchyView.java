package org.mg.dsl.ui.navigation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.action.IAction;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.lsp4j.CallHierarchyPrepareParams;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.documents.SourceCommand;
import org.mg.dsl.ui.outline.SymbolLabels;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** Who calls a def, or what it calls. A row's children are asked for when it comes into the tree. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class CallHierarchyView extends ViewPart {
    public static final String ID = MgPlugin.ID + ".callHierarchy";

    private final Map<CallNode, List<CallNode>> children = new HashMap<>();
    private TreeViewer tree;
    private List<CallNode> roots = List.of();
    private boolean showsCallers = true;

    /** Ctrl+Alt+H. */
    public static final class Open extends SourceCommand {
        private final Query query = Query.reporting();

        @Override
        protected void run(ITextEditor editor, MgDocument document) {
            int caret = Editors.selectionOf(editor).getOffset();
            query.ask(
                    document,
                    (server, text) -> server.getTextDocumentService()
                            .prepareCallHierarchy(new CallHierarchyPrepareParams(
                                    text.id(), text.lines().position(caret))),
                    (lines, defs) -> {
                        if (defs == null || defs.isEmpty()) {
                            Ui.showStatus("Put the caret on the name of one of your defs.");
                        } else {
                            Ui.showView(ID, CallHierarchyView.class)
                                    .ifPresent(view -> view.show(List.of(CallNode.root(defs.getFirst()))));
                        }
                    });
        }
    }

    @Override
    public void createPartControl(Composite parent) {
        tree = new TreeViewer(parent, SWT.SINGLE | SWT.H_SCROLL | SWT.V_SCROLL);
        tree.setContentProvider(new Calls());
        tree.setLabelProvider(SymbolLabels.of(
                CallNode.class,
                node -> SymbolLabels.iconOf(node.item().getKind()),
                node -> node.item().getName(),
                CallNode::detail));
        tree.addOpenListener(event -> {
            if (tree.getStructuredSelection().getFirstElement() instanceof CallNode node) {
                node.reveal();
            }
        });
        addDirection("Callers", true);
        addDirection("Callees", false);
        getViewSite().getActionBars().updateActionBars();
        setContentDescription("Put the caret on a def, and choose Navigate > Open Call Hierarchy.");
    }

    private void addDirection(String label, boolean callers) {
        var choice = new Action(label, IAction.AS_RADIO_BUTTON) {
            @Override
            public void run() {
                if (isChecked()) {
                    showsCallers = callers;
                    show(roots);
                }
            }
        };

        choice.setChecked(callers == showsCallers);
        getViewSite().getActionBars().getToolBarManager().add(choice);
    }

    private void show(List<CallNode> defs) {
        roots = defs;
        children.clear();
        tree.setInput(defs);
        for (CallNode def : defs) {
            setContentDescription(
                    (showsCallers ? "Calls of " : "Calls from ") + def.item().getName());
        }
    }

    private void fetch(CallNode node) {
        boolean callers = showsCallers;
        Answers.whenDone(
                callers ? node.callers() : node.callees(),
                (found, failure) -> Ui.later(() -> {
                    if (tree.getControl().isDisposed() || callers != showsCallers) {
                        return;
                    }
                    if (failure != null) {
                        setContentDescription(ServerException.describe(failure));
                        return;
                    }
                    children.put(node, found);
                    tree.refresh(node);
                    tree.setExpandedState(node, node.parent() == null);
                }));
    }

    @Override
    public void setFocus() {
        tree.getControl().setFocus();
    }

    private final class Calls implements ITreeContentProvider {
        @Override
        public Object[] getElements(Object input) {
            return roots.toArray();
        }

        @Override
        public Object[] getChildren(Object row) {
            return children.getOrDefault((CallNode) row, List.of()).toArray();
        }

        @Override
        public boolean hasChildren(Object row) {
            if (children.putIfAbsent((CallNode) row, List.of()) == null) {
                fetch((CallNode) row);
            }
            return getChildren(row).length > 0;
        }

        @Override
        public @Nullable Object getParent(Object row) {
            return ((CallNode) row).parent();
        }
    }
}
