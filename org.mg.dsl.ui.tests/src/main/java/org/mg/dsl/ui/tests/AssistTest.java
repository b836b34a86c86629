package org.mg.dsl.ui.tests;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.UiThread;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class AssistTest extends InWorkbench {
    private static final String SOURCE = """
            # Keeps what is <b>positive</b> & no more, as `relu(x)` does.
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
    void aFunctionComesWithPlaceholders() throws CoreException {
        String source = SOURCE.replace("gated", "kept");
        Editor editor = edit(source);
        complete(editor, "print ga", "gate(values");

        eventually(() -> assertThat(editor.selection().getText()).isEqualTo("values"));
        Screenshots.take("placeholders");
        User.type("abs(weights)\t2) + 1");
        editor.awaitText(source + "print gate(abs(weights), 2) + 1");
    }

    @Test
    void aTemplateIsIndentedLikeItsLine() throws CoreException {
        Editor editor = edit(SOURCE);
        complete(editor, "if true {\nfor", "for  A counted loop");

        eventually(() -> assertThat(editor.selection().getText()).isEqualTo("i"));
        User.type("step\t3\tprint step");
        editor.awaitText(SOURCE + "if true {\n  for step in range(3) {\n    print step\n  }\n}");
    }

    private static void complete(Editor editor, String typed, String proposal) {
        editor.caretAtEnd();
        User.type(typed);
        User.press("ctrl+space");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(row -> row.startsWith(proposal)));
        User.press("Return");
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
    void f2ShowsDocumentationWithItsCodeColoured() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.awaitMinings();
        editor.caretAt("ate(weights");
        UiThread.awaitAfter(
                () -> User.press("F2"),
                () -> assertThat(Widgets.popUpTexts())
                        .anyMatch(text -> text.contains("<b>positive</b> & no more, as relu(x) does")));
        assertThat(ui(() -> inPopUps(style -> style.foreground != null))).contains("gate", "values", "tensor", "relu");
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
    void aLongFileIsStyledOnlyNearTheLinesInSightAndItsOutlineIsGrouped() throws CoreException {
        Editor editor = edit(IntStream.range(0, 3000)
                .mapToObj(line -> "let _v" + line + " = ones(2, 3) * 2\n")
                .collect(joining()));
        eventually(() -> assertThat(editor.minings()).anyMatch(mining -> mining.startsWith("let _v0|")));

        editor.caretAt("_v2900 =");

        eventually(() -> assertThat(editor.minings())
                .anyMatch(mining -> mining.startsWith("let _v2900|"))
                .hasSizeLessThan(300));
        eventually(() -> assertThat(editor.styleAt("let _v2900").foreground).isNotNull());
        assertThat(ui(() -> editor.styleAt("let _v1500").foreground)).isNull();
        Control outline = Widgets.view(IPageLayout.ID_OUTLINE);
        editor.caretAt("_v2901 =");
        eventually(() -> {
            Tree tree = Widgets.first(outline, Tree.class);
            assertThat(tree.getItemCount()).isLessThan(100);
            assertThat(tree.getSelection()).extracting(TreeItem::getText).containsExactly("_v2901 : tensor[2x3]");
        });
        Screenshots.take("long-file");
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
        return inPopUps(style -> style.fontStyle == SWT.BOLD);
    }

    private static List<String> inPopUps(Predicate<StyleRange> look) {
        return Widgets.popUps().stream()
                .flatMap(shell -> Widgets.all(shell, StyledText.class).stream())
                .flatMap(text -> Stream.of(text.getStyleRanges())
                        .filter(look)
                        .map(style -> text.getTextRange(style.start, style.length)))
                .toList();
    }
}
