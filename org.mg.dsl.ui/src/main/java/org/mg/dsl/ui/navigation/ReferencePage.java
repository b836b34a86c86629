package org.mg.dsl.ui.navigation;

import java.util.Comparator;
import java.util.stream.Stream;
import org.eclipse.jface.viewers.IStructuredContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.search.ui.text.AbstractTextSearchViewPage;
import org.eclipse.search.ui.text.Match;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.documents.Editors;

/** Lists references in the Search view. */
public final class ReferencePage extends AbstractTextSearchViewPage {
    private static final Comparator<ReferenceResult.Row> ORDER =
            Comparator.comparing(ReferenceResult.Row::path).thenComparingInt(ReferenceResult.Row::line);

    public ReferencePage() {
        super(FLAG_LAYOUT_FLAT);
    }

    @Override
    protected void configureTableViewer(TableViewer viewer) {
        viewer.setContentProvider(
                (IStructuredContentProvider) result -> Stream.of(((ReferenceResult) result).getElements())
                        .map(ReferenceResult.Row.class::cast)
                        .sorted(ORDER)
                        .toArray());
        viewer.setLabelProvider(LabelProvider.createTextImageProvider(
                row -> label((ReferenceResult.Row) row), row -> Icon.FILE.image()));
    }

    @Override
    protected void configureTreeViewer(TreeViewer viewer) {
        throw new UnsupportedOperationException("the page has only the flat layout");
    }

    @Override
    protected void elementsChanged(Object[] rows) {
        getViewer().refresh();
    }

    @Override
    protected void clear() {
        getViewer().refresh();
    }

    @Override
    protected void showMatch(Match match, int offset, int length, boolean activate) {
        Editors.open(((ReferenceResult.Row) match.getElement()).path())
                .ifPresent(editor -> editor.selectAndReveal(offset, length));
        if (!activate) {
            getSite().getPage().activate(getViewPart());
        }
    }

    private static String label(ReferenceResult.Row row) {
        return row.path().getFileName() + ":" + row.line() + ": " + row.text();
    }
}
