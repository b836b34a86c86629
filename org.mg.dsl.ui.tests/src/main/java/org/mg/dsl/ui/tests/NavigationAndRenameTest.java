package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.texteditor.ITextEditorExtension;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class NavigationAndRenameTest extends InWorkbench {
    private static final String LIBRARY = "def twice(a: tensor[n]) -> tensor[n] = a * 2\n";
    private static final String MAIN = """
            import "lib.mg"
            let start = ones(3)
            let result = twice(twice(start))
            print softmax(result), "start"
            """;

    private IFile library;
    private Editor editor;

    @BeforeEach
    void openMain() throws CoreException {
        library = write("lib.mg", LIBRARY);
        editor = edit(MAIN);
    }

    @Test
    void f3OpensADefInAnotherFile() {
        editor.caretAt("wice(twice");
        User.press("F3");
        Editor target = Editor.awaitActive("lib.mg");
        eventually(() -> assertThat(target.selection().getText()).isEqualTo("twice"));
    }

    @Test
    void f3OpensThePreludeReadOnly() {
        editor.caretAt("oftmax");
        User.press("F3");
        Editor prelude = Editor.awaitActive("sequences.mg");
        eventually(() -> assertThat(prelude.selection().getText()).isEqualTo("softmax"));
        assertThat(ui(((ITextEditorExtension) prelude.part())::isEditorInputReadOnly))
                .isTrue();
        eventually(() -> assertThat(prelude.styleAt("softmax(").foreground).isNotNull());
        assertThat(ui(() -> prelude.marked(Editor.ERROR))).isEmpty();
    }

    @Test
    void ctrlClickGoesToABinding() {
        editor.awaitMinings();
        Point use = editor.locate("art))");
        User.holding("ctrl", () -> {
            User.point(use);
            eventually(() -> assertThat(editor.styleAt("art))").underline).isTrue());
            User.click(use);
        });
        eventually(() -> assertThat(editor.selection().getOffset()).isEqualTo(editor.offsetOf("start =")));
    }

    @Test
    void marksOccurrencesButNotNamesakesInStrings() {
        editor.caretAt("art =");
        eventually(() ->
                assertThat(editor.marked("org.eclipse.ui.genericeditor.text")).containsExactly("start", "start"));
    }

    @Test
    void findsReferencesInClosedFiles() throws CoreException {
        write("other.mg", "import \"lib.mg\"\n\nprint twice([1])\n");
        editor.caretAt("wice(twice");
        User.press("ctrl+shift+g");
        eventually(() -> assertThat(page().getActivePartReference().getId())
                .isEqualTo("org.eclipse.search.ui.views.SearchView"));
        Control search = Widgets.view("org.eclipse.search.ui.views.SearchView");
        eventually(() -> assertThat(Widgets.texts(search))
                .anyMatch(text -> text.contains("4 references"))
                .containsSubsequence(
                        "lib.mg:1: " + LIBRARY.strip(),
                        "main.mg:3: let result = twice(twice(start))",
                        "other.mg:3: print twice([1])"));
        Screenshots.take("references");
        eventually(
                () -> assertThat(Widgets.first(search, Table.class).setFocus()).isTrue());
        User.press("End", "Return");
        eventually(() -> assertThat(page().getActiveEditor().getTitle()).isEqualTo("other.mg"));
        eventually(() -> assertThat(((ITextSelection) page().getActiveEditor()
                                .getSite()
                                .getSelectionProvider()
                                .getSelection())
                        .getText())
                .isEqualTo("twice"));
    }

    @Test
    void renamesAcrossFilesAndUndoesIt() {
        Shell wizard = startRename("twice", "doubled");
        Widgets.push(wizard, "Preview >");
        eventually(() -> assertThat(Widgets.texts(wizard)).anyMatch(row -> row.startsWith("lib.mg")));
        Screenshots.take("rename-preview");
        Widgets.close(wizard, "OK");
        editor.awaitText(MAIN.replace("twice", "doubled"));
        eventually(() -> assertThat(library.readString()).isEqualTo(LIBRARY.replace("twice", "doubled")));

        editor.caretAtEnd();
        User.press("ctrl+z");
        Widgets.close(Widgets.awaitDialog("Undo"), "OK");
        editor.awaitText(MAIN);
        eventually(() -> assertThat(library.readString()).isEqualTo(LIBRARY));
    }

    @Test
    void aRenameThatWouldBreakTheProgramIsRefused() {
        Shell wizard = startRename("start", "let");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(text -> text.contains("'let'")));
        Screenshots.take("rename-refused");
        Widgets.close(wizard, "Cancel");
        assertThat(ui(editor::text)).isEqualTo(MAIN);
    }

    @Test
    void theOutlineShowsShapesAndIsLinkedToTheEditor() {
        Control outline = Widgets.view(IPageLayout.ID_OUTLINE);
        eventually(() ->
                assertThat(Widgets.texts(outline)).containsSubsequence("start : tensor[3]", "result : tensor[3]"));
        Widgets.selectRow(outline, "result");
        eventually(() -> assertThat(editor.selection().getText()).isEqualTo("result"));

        editor.select("3)");
        User.type("7)");
        eventually(() -> assertThat(Widgets.first(outline, Tree.class).getSelection())
                .extracting(TreeItem::getText)
                .containsExactly("start : tensor[7]"));
    }

    @Test
    void theOutlineKeepsNestedRowsUpToDate() throws CoreException {
        Editor nested = Editor.open(
                write("nested.mg", "def f(a: tensor[2]) {\n  let inner = a\n  return inner\n}\nprint f([1, 2])\n"));
        Control outline = Widgets.view(IPageLayout.ID_OUTLINE);
        eventually(() -> assertThat(Widgets.texts(outline)).contains("inner : tensor[2]"));
        nested.caretAt("def");
        User.type("let first = ones(1)\n");
        nested.awaitText(
                "let first = ones(1)\ndef f(a: tensor[2]) {\n  let inner = a\n  return inner\n}\nprint f([1, 2])\n");
        eventually(() -> assertThat(Widgets.texts(outline))
                .containsExactly("first : tensor[1]", "f(a: tensor[2]) -> tensor[2]", "inner : tensor[2]"));
        Widgets.selectRow(outline, "inner");
        eventually(() -> assertThat(nested.selection().getOffset()).isEqualTo(nested.offsetOf("inner =")));
    }

    private Shell startRename(String name, String newName) {
        editor.caretAt(name);
        User.press("alt+shift+r");
        Shell wizard = Widgets.awaitDialog("Rename '" + name + "'");
        User.type(newName);
        eventually(() -> assertThat(Widgets.first(wizard, Text.class).getText()).isEqualTo(newName));
        return wizard;
    }
}
