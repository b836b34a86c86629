package org.mg.dsl.ui.outline;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.jface.viewers.IElementComparer;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.viewers.TreeViewer;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.syntax.Style;

/** Feeds symbols to a tree. Those of a long file go in groups, since GTK takes seconds over thousands of rows. */
final class SymbolTree implements ITreeContentProvider {
    private static final int MOST_UNGROUPED = 200;
    private static final int GROUP = 60;
    private final TreeViewer viewer;
    private List<OutlineRow> outermost = List.of();

    SymbolTree(TreeViewer viewer) {
        this.viewer = viewer;
        viewer.setUseHashlookup(true);
        viewer.setComparer(new ByKey());
        viewer.setContentProvider(this);
        viewer.setLabelProvider(
                SymbolLabels.of(OutlineRow.class, OutlineRow::icon, OutlineRow::name, OutlineRow::detail));
        viewer.setInput(this);
        Style.watch(viewer.getTree(), viewer::refresh);
    }

    void show(List<OutlineRow> symbols) {
        outermost = symbols.size() <= MOST_UNGROUPED
                ? symbols
                : IntStream.range(0, Math.ceilDiv(symbols.size(), GROUP))
                        .mapToObj(number -> OutlineRow.group(
                                number,
                                symbols.subList(number * GROUP, Math.min((number + 1) * GROUP, symbols.size()))))
                        .toList();
        viewer.refresh();
    }

    /** Selects the outermost symbol around the offset, so that moving the caret expands no def. */
    void select(int offset) {
        around(offset, outermost).ifPresent(row -> {
            if (row.isGroup() && !viewer.getExpandedState(row)) {
                viewer.collapseAll();
                viewer.setExpandedState(row, true);
            }
            OutlineRow symbol = row.isGroup() ? around(offset, row.children()).orElse(row) : row;
            viewer.setSelection(new StructuredSelection(symbol), true);
        });
    }

    private static Optional<OutlineRow> around(int offset, List<OutlineRow> rows) {
        return rows.stream().filter(row -> row.holds(offset)).findFirst();
    }

    @Override
    public Object[] getElements(Object input) {
        return outermost.toArray();
    }

    @Override
    public Object[] getChildren(Object row) {
        return ((OutlineRow) row).children().toArray();
    }

    @Override
    public boolean hasChildren(Object row) {
        return !((OutlineRow) row).children().isEmpty();
    }

    @Override
    public @Nullable Object getParent(Object symbol) {
        return null;
    }

    private static final class ByKey implements IElementComparer {
        @Override
        public boolean equals(Object one, Object other) {
            return Objects.equals(keyOf(one), keyOf(other));
        }

        @Override
        public int hashCode(Object element) {
            return Objects.hashCode(keyOf(element));
        }

        private static Object keyOf(Object element) {
            return element instanceof OutlineRow symbol ? symbol.key() : element;
        }
    }
}
