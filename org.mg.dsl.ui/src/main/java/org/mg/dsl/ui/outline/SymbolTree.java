package org.mg.dsl.ui.outline;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.eclipse.jface.viewers.DelegatingStyledCellLabelProvider;
import org.eclipse.jface.viewers.IElementComparer;
import org.eclipse.jface.viewers.ILazyTreeContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.graphics.Image;
import org.jspecify.annotations.Nullable;

/** Feeds symbols to a virtual tree, which makes only the rows in sight: GTK takes seconds over thousands of them. */
final class SymbolTree implements ILazyTreeContentProvider {
    private final TreeViewer viewer;
    private List<OutlineRow> outermost = List.of();

    SymbolTree(TreeViewer viewer) {
        this.viewer = viewer;
        viewer.setUseHashlookup(true);
        viewer.setComparer(new ByKey());
        viewer.setContentProvider(this);
        viewer.setLabelProvider(new DelegatingStyledCellLabelProvider(new Labels()));
        viewer.setInput(this);
    }

    void show(List<OutlineRow> symbols) {
        outermost = symbols;
        viewer.refresh();
    }

    /** Selects the outermost symbol around the offset, so that moving the caret expands nothing. */
    void select(int offset) {
        IntStream.range(0, outermost.size())
                .filter(index -> outermost.get(index).holds(offset))
                .findFirst()
                .ifPresent(index -> {
                    updateElement(this, index);
                    viewer.getTree().setSelection(viewer.getTree().getItem(index));
                });
    }

    @Override
    public void updateElement(Object parent, int index) {
        List<OutlineRow> children = childrenOf(parent);
        if (index < children.size()) {
            OutlineRow symbol = children.get(index);
            viewer.replace(parent, index, symbol);
            viewer.setChildCount(symbol, symbol.children().size());
        }
    }

    @Override
    public void updateChildCount(Object parent, int shown) {
        viewer.setChildCount(parent, childrenOf(parent).size());
    }

    @Override
    public @Nullable Object getParent(Object symbol) {
        return null;
    }

    private List<OutlineRow> childrenOf(Object parent) {
        return parent instanceof OutlineRow symbol ? symbol.children() : outermost;
    }

    private static final class Labels extends LabelProvider
            implements DelegatingStyledCellLabelProvider.IStyledLabelProvider {
        @Override
        public StyledString getStyledText(Object element) {
            var symbol = (OutlineRow) element;
            String detail = symbol.detail();
            String separator = detail.isEmpty() || detail.startsWith("(") ? "" : " : ";
            return new StyledString(symbol.name()).append(separator + detail, StyledString.DECORATIONS_STYLER);
        }

        @Override
        public Image getImage(Object symbol) {
            return ((OutlineRow) symbol).icon().image();
        }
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
