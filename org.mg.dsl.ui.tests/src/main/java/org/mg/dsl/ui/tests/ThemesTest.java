package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Launches;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Pane;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

/** Last, since Eclipse's own widgets keep some dark colours until it is restarted. */
@Order(Integer.MAX_VALUE)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@ExtendWith(Launches.class)
class ThemesTest extends InWorkbench {
    @Test
    void everyColourCanBeReadInBothThemes() throws CoreException {
        Editor editor = edit(ColouringTest.SOURCE);
        eventually(() -> assertReadable(editor));
        IThemeEngine themes = PlatformUI.getWorkbench().getService(IThemeEngine.class);
        ITheme light = ui(themes::getActiveTheme);
        try {
            inUi(() -> themes.setTheme("org.eclipse.e4.ui.css.theme.e4_dark", false));
            eventually(() -> {
                assertThat(luminance(editor.widget().getBackground().getRGB())).isLessThan(0.1);
                assertReadable(editor);
            });
            Pane ptx = Pane.show("ptxView");
            ptx.awaitCode("main.mg", ".entry");
            eventually(() -> assertThat(luminance(ptx.listing().getBackground().getRGB()))
                    .isLessThan(0.03));
            Screenshots.take("dark-theme");
            assertTheOutlineIsReadable();
            everyDialogOpens("dark");
            assertNumbersAreDrawnOnDark();
        } finally {
            inUi(() -> themes.setTheme(light, false));
        }
        eventually(() -> assertReadable(editor));
    }

    @Test
    @Order(0)
    void everyDialogOfTheMenusOpens() throws CoreException {
        edit(ColouringTest.SOURCE).awaitMinings();
        everyDialogOpens("light");
    }

    /** Opens each menu for a picture, and each item that ends in dots. File dialogs are GTK's, which SWT does not list. */
    private static void everyDialogOpens(String theme) {
        Editor editor = Editor.open(
                ResourcesPlugin.getWorkspace().getRoot().getProjects()[0].getFile("main.mg"));
        editor.select("total");
        List<List<String>> paths =
                ui(() -> Stream.of(Widgets.window().getMenuBar().getItems())
                        .flatMap(ThemesTest::dialogsUnder)
                        .filter(path -> !path.getLast().equals("Open File..."))
                        .toList());
        assertThat(paths).hasSizeGreaterThan(20);
        for (List<String> path : paths) {
            editor.select("total");
            Menus.choose(Menus.bar(), path.toArray(String[]::new));
            Shell dialog = await(() -> {
                assertThat(Widgets.popUps()).as(path.toString()).isNotEmpty();
                return Widgets.popUps().getLast();
            });
            Screenshots.take(theme + "-" + String.join("-", path).replaceAll("[^\\w-]", ""));
            inUi(dialog::close);
            eventually(() -> assertThat(Widgets.popUps()).as(path.toString()).isEmpty());
        }
    }

    private static Stream<List<String>> dialogsUnder(MenuItem item) {
        String label = item.getText().replace("&", "").replaceFirst("\t.*", "");
        if (item.getMenu() == null) {
            boolean opensOne = item.isEnabled() && label.endsWith("...") && !label.equals("Find/Replace...");
            return opensOne ? Stream.of(List.of(label)) : Stream.empty();
        }
        return Menus.itemsOf(item).stream()
                .flatMap(ThemesTest::dialogsUnder)
                .map(rest -> Stream.concat(Stream.of(label), rest.stream()).toList());
    }

    private static void assertTheOutlineIsReadable() {
        Control outline = Widgets.view(IPageLayout.ID_OUTLINE);
        eventually(() -> {
            Tree tree = Widgets.first(outline, Tree.class);
            var shapes = (StyleRange[]) tree.getItem(0).getData("org.eclipse.jfacestyled_label_key_0");
            assertThat(shapes).isNotEmpty();
            assertThat(contrast(
                            shapes[0].foreground.getRGB(), tree.getBackground().getRGB()))
                    .isGreaterThan(4.5);
        });
    }

    private void assertNumbersAreDrawnOnDark() throws CoreException {
        Editor editor = Editor.open(write("numbers.mg", """
                let a = normal(1, 3, 40, 40)
                plot "Rows", {first: a[0, 0], second: a[0, 1]}
                assert a < 0
                """));
        editor.caretAtEnd();
        Menus.choose(Menus.ofExplorer(project.getFile("numbers.mg")), "Debug As", "Mountain Goat Program");
        Launches.awaitConsole("mg.assert");
        eventually(() -> assertDark(Widgets.first(Widgets.shown(PLUGIN + ".pictures"), Canvas.class)));
        Screenshots.take("dark-pictures");
        Control viewer = Widgets.view(PLUGIN + ".tensor");
        eventually(
                () -> assertThat(Widgets.first(viewer, Text.class).setFocus()).isTrue());
        User.enter("a");
        eventually(() -> assertDark(Widgets.all(viewer, Canvas.class).getLast()));
        Screenshots.take("dark-tensor");
    }

    private static void assertDark(Canvas drawn) {
        List<RGB> pixels = Screenshots.coloursOf(drawn);
        assertThat(Set.copyOf(pixels)).hasSizeGreaterThan(20);
        assertThat(pixels.stream().mapToDouble(ThemesTest::luminance).average().orElseThrow())
                .isLessThan(0.2);
    }

    private static double contrast(RGB one, RGB other) {
        double ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
        return Math.max(ratio, 1 / ratio);
    }

    /** The contrast that WCAG asks of text. */
    private static void assertReadable(Editor editor) {
        RGB background = editor.widget().getBackground().getRGB();
        List<RGB> colours = Stream.of(editor.widget().getStyleRanges())
                .filter(style -> style.foreground != null)
                .map(style -> style.foreground.getRGB())
                .distinct()
                .toList();
        assertThat(colours)
                .hasSizeGreaterThanOrEqualTo(8)
                .allSatisfy(colour -> assertThat(contrast(colour, background)).isGreaterThan(4.5));
    }

    private static double luminance(RGB colour) {
        return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
    }

    private static double linear(int channel) {
        return Math.pow((channel / 255.0 + 0.055) / 1.055, 2.4);
    }
}
