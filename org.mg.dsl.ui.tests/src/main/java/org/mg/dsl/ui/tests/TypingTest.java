package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.awaitAfter;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.text.source.projection.ProjectionAnnotation;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.User;

class TypingTest extends InWorkbench {
    @Test
    void closesBracketsAndStepsOverThem() throws CoreException {
        Editor editor = edit("");
        User.type("print sum([[1");
        editor.awaitText("print sum([[1]])");
        User.type("]]), \"a(\" # (");
        editor.awaitText("print sum([[1]]), \"a(\" # (");
    }

    @Test
    void deletesAnEmptyPairWhole() throws CoreException {
        Editor editor = edit("");
        User.type("print ([");
        editor.awaitText("print ([])");
        User.press("BackSpace", "BackSpace");
        editor.awaitText("print ");
    }

    @Test
    void indentsBlocksAndAlignsRows() throws CoreException {
        Editor editor = edit("");
        User.type("for i in range(2) {\nlet a = [[1, 2],\n[3, 4]]\nprint a");
        editor.awaitText("""
                for i in range(2) {
                  let a = [[1, 2],
                           [3, 4]]
                  print a
                }""");
    }

    @Test
    void outdentsATypedBraceWhenClosingIsOff() throws CoreException {
        preferences.setValue("closeBrackets", false);
        Editor editor = edit("");
        User.type("for i in range(2) { # (\nprint i\n}");
        editor.awaitText("for i in range(2) { # (\n  print i\n}");
    }

    @Test
    void matchesBracketsPastThoseInStringsAndComments() throws CoreException {
        Editor editor = edit("print einsum(\"i)\", # )\n  a) + 1\n");
        editor.caretAt("\"i)");
        User.press("ctrl+shift+p");
        eventually(() -> assertThat(editor.selection().getOffset()).isEqualTo(editor.offsetOf(") + 1")));
    }

    @Test
    void togglesCommentsAsOneStep() throws CoreException {
        String source = "for i in range(2) {\n  let a = i\n\n  print a\n}\n";
        String commented = "for i in range(2) {\n  # let a = i\n\n  # print a\n}\n";
        Editor editor = edit(source);
        editor.select("  let a = i\n\n  print a\n");
        User.press("ctrl+slash");
        editor.awaitText(commented);
        User.press("ctrl+slash");
        editor.awaitText(source);
        User.press("ctrl+z");
        editor.awaitText(commented);
    }

    @Test
    void formatsAndKeepsLineEnds() throws CoreException {
        String untidy = "let a=[1,2]\r\nfor i in range(2){\r\nprint a+i\r\n}\r\n";
        Editor editor = edit(untidy);
        User.press("ctrl+shift+f");
        String tidy = "let a = [1, 2]\r\nfor i in range(2) {\r\n  print a + i\r\n}\r\n";
        editor.awaitText(tidy);
        // The key is lost if it comes before Undo is enabled. The first one that counts must undo it all.
        awaitAfter(() -> User.press("ctrl+z"), () -> assertThat(editor.text()).isNotEqualTo(tidy));
        editor.awaitText(untidy);
    }

    @Test
    void foldsABlockAndKeepsItFoldedThroughEdits() throws CoreException {
        Editor editor = edit("def f(a) {\n  let hidden = a\n  return hidden\n}\nprint f(1)\n");
        eventually(() -> assertThat(editor.marked(ProjectionAnnotation.TYPE))
                .singleElement()
                .asString()
                .startsWith("def f(a) {"));
        User.press("ctrl+KP_Subtract");
        eventually(() -> assertThat(editor.widget().getText()).doesNotContain("hidden"));

        editor.caretAtEnd();
        User.type("for i in range(2) {\nprint i");
        eventually(() -> assertThat(editor.marked(ProjectionAnnotation.TYPE)).hasSize(2));
        assertThat(ui(() -> editor.widget().getText())).doesNotContain("hidden");
    }
}
