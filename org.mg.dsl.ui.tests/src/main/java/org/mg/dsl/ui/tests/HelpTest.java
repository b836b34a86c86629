package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class HelpTest extends InWorkbench {
    private static final String MANUAL = PLUGIN + ".manual";

    @AfterEach
    void closeTheManual() {
        inUi(() -> page().hideView(page().findView(MANUAL)));
    }

    @Test
    void theWelcomePageOpensAnExample() throws CoreException {
        Menus.choose(Menus.bar(), "Help", "Welcome");
        StyledText welcome = awaitText("Welcome to Mountain Goat");
        Screenshots.take("welcome");

        click(welcome, "classifier.mg");

        Editor editor = Editor.awaitActive("classifier.mg");
        editor.awaitMinings();
        assertThat(workspace.getProject("Mountain Goat examples").hasNature(NATURE))
                .isTrue();
        assertThat(ui(() -> editor.marked(Editor.ERROR))).isEmpty();
    }

    @Test
    void theContentsLeadToAPageAndBack() {
        Menus.choose(Menus.bar(), "Help", "Help Contents");
        click(awaitText("The Mountain Goat manual"), "Eclipse");

        StyledText text = awaitText("Fixes the problem on this line");
        assertThat(ui(() -> Widgets.texts(text).getFirst())).doesNotContain("|---", "**", "`");
        Screenshots.take("manual");
        Widgets.push(Widgets.view(MANUAL), "Back");
        awaitText("The Mountain Goat manual");
    }

    @Test
    void aSearchLeadsToASection() {
        Menus.choose(Menus.bar(), "Help", "Search");
        eventually(() -> assertThat(Display.getCurrent().getFocusControl())
                .isInstanceOfSatisfying(
                        Text.class, field -> assertThat(field.getMessage()).startsWith("Search")));
        User.type("UNION-FIND fieldflow");
        User.press("Return");

        click(awaitText("Architecture: Rules to keep"), "Rules to keep");

        StyledText text = awaitText("union-find");
        eventually(() -> assertThat(text.getLocationAtOffset(text.getText().indexOf("Rules to keep")).y)
                .isBetween(0, text.getClientArea().height / 3));
    }

    @Test
    void aboutHasTheVersionAndAPicture() {
        Menus.choose(Menus.bar(), "Help", "About");
        Shell about = Widgets.awaitDialog("About Mountain Goat Workbench");

        Screenshots.take("about");
        assertThat(ui(() -> Widgets.texts(about)))
                .anyMatch(text ->
                        text.contains(Platform.getBundle(PLUGIN).getVersion().toString()));
        assertThat(ui(() -> Widgets.first(about, Label.class).getImage().getBounds().width))
                .isEqualTo(128);
        assertThat(ui(() -> Widgets.all(about, ToolBar.class)))
                .as("the ? button")
                .isEmpty();
    }

    private static StyledText awaitText(String piece) {
        return await(() -> Widgets.all(Widgets.window(), StyledText.class).stream()
                .filter(text -> text.getText().contains(piece))
                .findAny()
                .orElseThrow());
    }

    private static void click(StyledText text, String link) {
        User.click(ui(() -> Widgets.locate(text, text.getText().indexOf(link) + 2)));
    }
}
