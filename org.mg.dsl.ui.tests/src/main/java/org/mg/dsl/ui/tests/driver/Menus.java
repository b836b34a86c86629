package org.mg.dsl.ui.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.eclipse.core.resources.IResource;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.ui.IPageLayout;

/** Context menus. They are opened with the keyboard, so that Eclipse fills them as it does for a user. */
public final class Menus {
    private Menus() {}

    public static Menu ofFocus() {
        var shown = new AtomicReference<Menu>();
        Listener watcher = event -> {
            if (event.widget instanceof Menu menu) {
                shown.compareAndSet(null, menu);
            }
        };
        inUi(() -> Display.getCurrent().addFilter(SWT.Show, watcher));
        User.press("shift+F10");
        eventually(() -> assertThat(shown.get()).as("a menu").matches(menu -> menu != null && menu.isVisible()));
        inUi(() -> Display.getCurrent().removeFilter(SWT.Show, watcher));
        return shown.get();
    }

    public static Menu bar() {
        return ui(() -> Widgets.window().getMenuBar());
    }

    /** The items of a menu of the bar, or of a submenu, which is filled as if it had been opened. */
    public static List<MenuItem> itemsOf(MenuItem cascade) {
        cascade.getMenu().notifyListeners(SWT.Show, new Event());
        return Stream.of(cascade.getMenu().getItems())
                .filter(item -> (item.getStyle() & SWT.SEPARATOR) == 0)
                .toList();
    }

    public static Menu ofExplorer(IResource file) {
        Control explorer = Widgets.view(IPageLayout.ID_PROJECT_EXPLORER);
        Widgets.selectRow(explorer, file.getName());
        eventually(() -> assertThat(((IStructuredSelection) page().getSelection()).getFirstElement())
                .isEqualTo(file));
        return ofFocus();
    }

    /** Follows the labels through submenus. */
    public static void choose(Menu menu, String... labels) {
        try {
            MenuItem item = await(() -> find(menu, List.of(labels)));
            menu.getDisplay().asyncExec(() -> {
                menu.setVisible(false);
                item.notifyListeners(SWT.Selection, new Event());
            });
        } catch (AssertionError missing) {
            inUi(() -> menu.setVisible(false));
            throw missing;
        }
    }

    private static MenuItem find(Menu menu, List<String> labels) {
        List<MenuItem> found = Stream.of(menu.getItems())
                .filter(item ->
                        item.isEnabled() && item.getText().replace("&", "").contains(labels.getFirst()))
                .toList();
        List<MenuItem> exact = found.stream()
                .filter(item ->
                        item.getText().replace("&", "").replaceFirst("\t.*", "").equals(labels.getFirst()))
                .toList();
        found = exact.isEmpty() ? found : exact;
        assertThat(found).as("%s in %s", labels.getFirst(), menu).hasSize(1);
        if (labels.size() == 1) {
            return found.getFirst();
        }
        found.getFirst().getMenu().notifyListeners(SWT.Show, new Event());
        return find(found.getFirst().getMenu(), labels.subList(1, labels.size()));
    }
}
