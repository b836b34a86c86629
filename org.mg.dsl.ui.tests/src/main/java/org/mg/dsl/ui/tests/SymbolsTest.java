package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

/** The Navigate and Refactor menus. */
class SymbolsTest extends InWorkbench {
    private static final String MAIN = """
            import "lib.mg"
            def layer(a: tensor[n]) {
              let doubled = twice(a)
              return doubled + twice(a)
            }
            let start = ones(3)
            print layer(start * 4 + 1)
            """;

    private Editor editor;

    @BeforeEach
    void openMain() throws CoreException {
        write("lib.mg", "def twice(a: tensor[n]) = a * 2\n");
        editor = edit(MAIN);
        editor.awaitMinings();
    }

    @Test
    void ctrlOGoesToADeclarationOfTheFile() {
        User.press("ctrl+o");
        eventually(() -> assertThat(Widgets.popUpTexts()).contains("start : tensor[3]"));
        Screenshots.take("quick-outline");
        pick("oubl", "doubled : tensor[n]  in layer");

        eventually(() -> assertThat(editor.selection().getOffset()).isEqualTo(editor.offsetOf("doubled")));
    }

    @Test
    void ctrlShiftTGoesToADeclarationOfAClosedFile() {
        Widgets.selectRow(Widgets.view(IPageLayout.ID_PROJECT_EXPLORER), project.getName());
        User.press("ctrl+shift+t");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(row -> row.startsWith("layer")));
        pick("twc", "twice  größe 1/lib.mg");

        Editor library = Editor.awaitActive("lib.mg");
        eventually(() -> assertThat(library.selection().getText()).isEqualTo("twice"));
    }

    private static void pick(String typed, String row) {
        User.type(typed);
        eventually(() -> assertThat(Widgets.texts(Widgets.first(Widgets.popUps().getFirst(), Table.class)))
                .containsExactly(row));
        User.press("Return");
    }

    @Test
    void navigateOpensTheDeclaration() {
        editor.caretAt("wice(a)");
        Menus.choose(Menus.bar(), "Navigate", "Open Declaration");

        Editor.awaitActive("lib.mg");
    }

    @Test
    void aComplaintLeavesTheStatusLineWithTheNextKey() {
        editor.caretAt("rint");
        User.press("F3");
        eventually(() -> assertThat(Widgets.texts(Widgets.window())).contains("There is no declaration to open here."));

        User.press("Right");
        eventually(
                () -> assertThat(Widgets.texts(Widgets.window())).noneMatch(text -> text.contains("no declaration")));
    }

    @Test
    void theCallHierarchyGoesBothWays() {
        editor.caretAt("wice(a)");
        User.press("ctrl+alt+h");
        eventually(() -> assertThat(page().getActivePart().getTitle()).startsWith("Call Hierarchy"));
        Control calls = Widgets.view(PLUGIN + ".callHierarchy");
        eventually(() -> assertThat(Widgets.texts(Widgets.first(calls, Tree.class)))
                .containsExactly("twice  lib.mg", "layer  main.mg  (2 calls)", "main.mg"));
        Screenshots.take("call-hierarchy");

        editor.caretAt("ayer(start");
        User.press("ctrl+alt+h");
        eventually(() -> assertThat(Widgets.texts(calls)).contains("Calls of layer"));
        Widgets.clickTool(ui(Widgets::window), "Callees");
        Widgets.selectRow(calls, "twice  lib.mg  (2 calls)");
        User.press("Return");
        eventually(() -> assertThat(editor.selection().getOffset()).isEqualTo(editor.offsetOf("twice(a)")));
        inUi(() -> page().hideView(page().findView(PLUGIN + ".callHierarchy")));
    }

    @Test
    void aLetIsExtractedAndInlined() {
        editor.select("start * 4");
        User.press("alt+shift+l");
        eventually(
                () -> assertThat(editor.text()).containsPattern("let (\\w+) = start \\* 4\nprint layer\\(\\1 \\+ 1"));

        editor.caretAt("oubled =");
        User.press("alt+shift+i");
        eventually(() -> assertThat(editor.text()).contains("{\n  return twice(a) + twice(a)"));
    }

    @Test
    void aDefIsExtractedWithItsTypes() {
        editor.select("start * 4 + 1");
        Menus.choose(Menus.bar(), "Refactor", "Extract Def");

        eventually(() ->
                assertThat(editor.text()).containsPattern("def \\w+\\(start: tensor\\[3]\\).* start \\* 4 \\+ 1"));
    }

    @Test
    void aDefIsCreatedFromItsCall() {
        editor.caretAtEnd();
        User.type("print brandnew(start)");
        editor.awaitErrors(1);
        User.press("ctrl+1");
        eventually(() -> assertThat(Widgets.popUpTexts()).first().asString().containsIgnoringCase("create"));
        User.press("Return");

        eventually(() -> assertThat(editor.text()).contains("def brandnew(start: tensor[3])"));
    }
}
