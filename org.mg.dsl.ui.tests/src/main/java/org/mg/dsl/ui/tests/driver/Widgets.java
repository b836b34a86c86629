package org.mg.dsl.ui.tests.driver;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CLabel;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IWorkbenchCommandConstants;

/** Finds what is on the screen. Everything but the methods that wait must be called on the UI thread. */
public final class Widgets {
    private Widgets() {}

    public static <T> List<T> all(Control root, Class<T> type) {
        return visibleIn(root).filter(type::isInstance).map(type::cast).toList();
    }

    public static <T> T first(Control root, Class<T> type) {
        assertThat(all(root, type)).as(type.getSimpleName()).isNotEmpty();
        return all(root, type).getFirst();
    }

    public static Shell window() {
        return page().getWorkbenchWindow().getShell();
    }

    /** Dialogs, hovers and lists of proposals. */
    public static List<Shell> popUps() {
        Shell window = window();
        return Stream.of(window.getDisplay().getShells())
                .filter(shell -> shell.isVisible()
                        && !shell.equals(window)
                        && shell.getBounds().y < window.getDisplay().getBounds().height)
                .toList();
    }

    public static List<String> popUpTexts() {
        return popUps().stream().flatMap(shell -> texts(shell).stream()).toList();
    }

    public static List<String> texts(Control root) {
        return visibleIn(root)
                .flatMap(Widgets::textsOf)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    /** Waits until the dialog has the keyboard. */
    public static Shell awaitDialog(String title) {
        return await(() -> {
            Shell active = Display.getCurrent().getActiveShell();
            assertThat(active).extracting(Shell::getText).isEqualTo(title);
            return active;
        });
    }

    public static Shell openPreferences(String page) {
        UiThread.startCommand(IWorkbenchCommandConstants.WINDOW_PREFERENCES, Map.of("preferencePageId", page));
        return awaitDialog("Preferences");
    }

    /** Waits until the button is enabled, and clicks it. */
    public static void push(Control root, String label) {
        Button button = await(() -> {
            List<Button> found = all(root, Button.class).stream()
                    .filter(candidate -> candidate.isEnabled()
                            && candidate.getText().replace("&", "").equals(label))
                    .toList();
            assertThat(found).as(label).hasSize(1);
            return found.getFirst();
        });
        button.getDisplay().asyncExec(() -> {
            button.setSelection(!button.getSelection());
            button.notifyListeners(SWT.Selection, new Event());
        });
    }

    public static void close(Shell dialog, String button) {
        push(dialog, button);
        eventually(() ->
                assertThat(dialog.isDisposed()).as("the dialog has closed").isTrue());
    }

    public static void choose(Combo combo, String item) {
        assertThat(combo.getItems()).contains(item);
        combo.setText(item);
        combo.notifyListeners(SWT.Selection, new Event());
    }

    /** Shows the view, and gives its contents. */
    public static Control view(String id) {
        inUi(() -> page().showView(id));
        return await(() -> shown(id));
    }

    /** The contents of a view that is in sight. */
    public static Control shown(String id) {
        String name = page().findViewReference(id).getPartName();
        return all(window(), CTabFolder.class).stream()
                .map(CTabFolder::getSelection)
                .filter(tab -> tab != null && tab.getText().equals(name))
                .map(CTabItem::getControl)
                .findAny()
                .orElseThrow();
    }

    /** Expands the tree on the way. */
    public static List<TreeItem> rows(Tree tree) {
        return Stream.of(tree.getItems()).flatMap(Widgets::withDescendants).toList();
    }

    /** Waits for a row of the tree that has this text in it, and selects it. */
    public static void selectRow(Control root, String text) {
        eventually(() -> select(rows(first(root, Tree.class)).stream()
                .filter(row -> row.getText().contains(text))
                .findFirst()
                .orElseThrow()));
    }

    public static void select(TreeItem row) {
        var selection = new Event();
        selection.item = row;
        assertThat(row.getParent().setFocus()).isTrue();
        row.getParent().setSelection(row);
        row.getParent().notifyListeners(SWT.Selection, selection);
    }

    /** Clicks the button of a toolbar whose tool tip starts like this. */
    public static void clickTool(Shell shell, String tip) {
        ToolItem tool = await(() -> all(shell, ToolBar.class).stream()
                .flatMap(bar -> Stream.of(bar.getItems()))
                .filter(item -> item.isEnabled()
                        && requireNonNullElse(item.getToolTipText(), item.getText())
                                .startsWith(tip))
                .findAny()
                .orElseThrow());
        inUi(() -> {
            tool.setSelection(!tool.getSelection());
            tool.notifyListeners(SWT.Selection, new Event());
        });
    }

    /** Where a character is on the screen. */
    public static Point locate(StyledText text, int offset) {
        Rectangle bounds = text.getTextBounds(offset, offset);
        return text.toDisplay(bounds.x + bounds.width - 3, bounds.y + bounds.height / 2);
    }

    private static Stream<TreeItem> withDescendants(TreeItem item) {
        return Stream.concat(Stream.of(item), withChildren(item).skip(1).flatMap(Widgets::withDescendants));
    }

    /** Expands the row. */
    public static Stream<TreeItem> withChildren(TreeItem item) {
        if (item.getItemCount() > 0 && !item.getExpanded()) {
            var expansion = new Event();
            expansion.item = item;
            item.getParent().notifyListeners(SWT.Expand, expansion);
            item.setExpanded(true);
        }
        return Stream.concat(Stream.of(item), Stream.of(item.getItems()));
    }

    private static Stream<Control> visibleIn(Control root) {
        Stream<Control> children = root instanceof Composite parent ? Stream.of(parent.getChildren()) : Stream.empty();
        return root.isVisible() ? Stream.concat(Stream.of(root), children.flatMap(Widgets::visibleIn)) : Stream.empty();
    }

    private static Stream<String> textsOf(Control control) {
        return switch (control) {
            case Label label -> Stream.of(label.getText());
            case CLabel label -> Stream.ofNullable(label.getText());
            case Link link -> Stream.of(link.getText());
            case Text text -> Stream.of(text.getText());
            case StyledText text -> Stream.of(text.getText());
            case Table table -> Stream.of(table.getItems()).map(TableItem::getText);
            case Tree tree -> rows(tree).stream().map(TreeItem::getText);
            default -> Stream.empty();
        };
    }
}
