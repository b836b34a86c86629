package org.mg.dsl.ui.navigation;

import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.eclipse.jface.dialogs.PopupDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.outline.SymbolLabels;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** A pop-up list of declarations that narrows as one types, and opens the one that is chosen. */
final class SymbolPicker extends PopupDialog {
    private static final Point SIZE = new Point(560, 380);

    record Symbol(String name, String detail, Icon icon, Runnable open) {}

    private final Function<String, CompletableFuture<List<Symbol>>> search;

    @SuppressWarnings("NullAway.Init") // Opening the dialog makes it.
    private Text pattern;

    SymbolPicker(Shell parent, String hint, Function<String, CompletableFuture<List<Symbol>>> search) {
        super(parent, SWT.RESIZE, true, false, false, false, false, null, hint);
        this.search = search;
    }

    @Override
    protected Control createDialogArea(Composite parent) {
        var area = (Composite) super.createDialogArea(parent);
        pattern = new Text(area, SWT.SEARCH);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(pattern);
        var list = new TableViewer(area, SWT.SINGLE | SWT.V_SCROLL | SWT.VIRTUAL);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(list.getTable());
        list.setContentProvider(ArrayContentProvider.getInstance());
        list.setLabelProvider(SymbolLabels.of(Symbol.class, Symbol::icon, Symbol::name, Symbol::detail));
        list.addOpenListener(event -> choose(list));
        pattern.addModifyListener(event -> refresh(list));
        pattern.addListener(SWT.DefaultSelection, event -> choose(list));
        pattern.addListener(SWT.KeyDown, event -> step(list.getTable(), event));
        refresh(list);
        return area;
    }

    @Override
    protected Control getFocusControl() {
        return pattern;
    }

    @Override
    protected Point getDefaultSize() {
        return SIZE;
    }

    private void refresh(TableViewer list) {
        String asked = pattern.getText();
        Answers.whenDone(
                search.apply(asked.strip()),
                (found, failure) -> Ui.later(() -> {
                    if (pattern.isDisposed() || !pattern.getText().equals(asked)) {
                        return;
                    }
                    if (failure != null) {
                        setInfoText(ServerException.describe(failure));
                        return;
                    }
                    list.setInput(found.stream()
                            .sorted(Comparator.comparing(
                                    symbol -> !symbol.name.regionMatches(true, 0, asked, 0, asked.length())))
                            .toList());
                    list.getTable().setSelection(0);
                }));
    }

    private static void step(Table table, Event key) {
        if (key.keyCode == SWT.ARROW_DOWN || key.keyCode == SWT.ARROW_UP) {
            int next = table.getSelectionIndex() + (key.keyCode == SWT.ARROW_DOWN ? 1 : -1);
            table.setSelection(Math.max(0, Math.min(next, table.getItemCount() - 1)));
            key.doit = false;
        }
    }

    private void choose(TableViewer list) {
        if (list.getElementAt(list.getTable().getSelectionIndex()) instanceof Symbol chosen) {
            close();
            chosen.open.run();
        }
    }
}
