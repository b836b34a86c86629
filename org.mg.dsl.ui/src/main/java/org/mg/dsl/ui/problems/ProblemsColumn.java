package org.mg.dsl.ui.problems;

import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.widgets.TreeColumn;
import org.eclipse.ui.IPageLayout;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;

/** Widens the Problems view's Description column, which starts too narrow for an error that names two shapes. */
final class ProblemsColumn {
    private static final String WIDENED = MgPlugin.ID + ".widened";
    private static final double SHARE_OF_VIEW = 0.62;

    private ProblemsColumn() {}

    /** Once for each view, so that a width that the user then chooses stays. */
    static void widen() {
        Ui.later(() -> Ui.activePage()
                .map(page -> page.findViewReference(IPageLayout.ID_PROBLEM_VIEW))
                .map(view -> view.getView(false))
                .map(view -> view.getSite().getSelectionProvider() instanceof TreeViewer list ? list.getTree() : null)
                .filter(tree -> tree.getData(WIDENED) == null)
                .ifPresent(tree -> {
                    tree.setData(WIDENED, true);
                    TreeColumn description = tree.getColumn(0);
                    description.setWidth(
                            Math.max(description.getWidth(), (int) (SHARE_OF_VIEW * tree.getClientArea().width)));
                }));
    }
}
