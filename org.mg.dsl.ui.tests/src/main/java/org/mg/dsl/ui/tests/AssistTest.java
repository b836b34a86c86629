package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyledText;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.UiThread;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class AssistTest extends InWorkbench {
    private static final String SOURCE = """
            # Keeps what is <b>positive</b> & no more.
            def gate(values: tensor[n x 3], limit: tensor[]) = relu(values) * limit
            let weights = ones(4, 3) * 2
            let gated = gate(weights, 1)
            print gated
            """;

    @Test
    void completesANameAndNarrowsTheListWhileTyping() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.caretAtEnd();
        User.type("print w");
        User.press("ctrl+space");
        eventually(() -> assertThat(Widgets.popUpTexts())
                .anyMatch(row -> row.startsWith("weights") && row.contains("4x3"))
                .anyMatch(row -> row.startsWith("where")));
        Screenshots.take("completion");
        User.type("ei");
        eventually(() -> assertThat(Widgets.popUpTexts())
                .noneMatch(row -> row.startsWith("where"))
                .anyMatch(row -> row.startsWith("weights")));
        User.press("Return");
        editor.awaitText(SOURCE + "print weights");
    }

    @Test
    void showsTheSignatureWithTheParameterBeingTyped() throws CoreException {
        edit(SOURCE).caretAtEnd();
        User.type("print gate(");
        eventually(() -> assertThat(boldInPopUps()).singleElement().asString().startsWith("values"));
        User.type("weights,");
        eventually(() -> assertThat(boldInPopUps()).singleElement().asString().startsWith("limit"));
        Screenshots.take("signature");
    }

    @Test
    void hoversShowShapes() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.awaitMinings();
        UiThread.awaitAfter(
                () -> editor.hover("ights, 1)"),
                () -> assertThat(Widgets.popUpTexts()).anyMatch(text -> text.contains("4x3")));
        Screenshots.take("hover");
    }

    @Test
    void f2ShowsDocumentationAsPlainText() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.awaitMinings();
        editor.caretAt("ate(weights");
        UiThread.awaitAfter(
                () -> User.press("F2"),
                () -> assertThat(Widgets.popUpTexts()).anyMatch(text -> text.contains("<b>positive</b> & no more")));
        Screenshots.take("documentation");
    }

    @Test
    void showsShapesInTheLinesUnlessTurnedOff() throws CoreException {
        Editor editor = edit(SOURCE);
        eventually(() -> assertThat(editor.minings()).anyMatch(mining -> mining.matches("let gated\\|.*4x3.*")));
        assertThat(ui(editor::text)).isEqualTo(SOURCE);

        editor.select("4, 3)");
        User.type("5, 3)");
        eventually(() -> assertThat(editor.minings()).anyMatch(mining -> mining.matches("let gated\\|.*5x3.*")));
        inUi(() -> preferences.setValue("showShapes", false));
        eventually(() -> assertThat(editor.minings()).isEmpty());
    }

    @Test
    void ctrl1InsertsATypeWhereThereIsNoProblem() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.caretAt("ated =");
        User.press("ctrl+1");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(row -> row.contains("type")));
        User.press("Return");
        eventually(() -> assertThat(editor.text()).contains("let gated: tensor[4x3] = gate("));
    }

    private static List<String> boldInPopUps() {
        return Widgets.popUps().stream()
                .flatMap(shell -> Widgets.all(shell, StyledText.class).stream())
                .flatMap(text -> Stream.of(text.getStyleRanges())
                        .filter(style -> style.fontStyle == SWT.BOLD)
                        .map(style -> text.getTextRange(style.start, style.length)))
                .toList();
    }
}
