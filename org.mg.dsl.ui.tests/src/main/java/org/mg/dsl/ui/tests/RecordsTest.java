package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;

import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.preference.PreferenceConverter;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.UiThread;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

/** A program with records, types, params, branches, lambdas, f-strings and tests. */
class RecordsTest extends InWorkbench {
    private static final String SOURCE = """
            param rate = 0.25
            type Net = {gain: tensor[d x 2], bias: tensor[1 x 2]}
            def model(p: Net, x: tensor[n x d]) = x @ p.gain + p.bias
            let net = {gain: ones(3, 2), bias: zeros(1, 2)}
            let both = {first: net, second: net}
            let test = ones(4, 3)
            while sum(net) > 1 and not false {
              let loss = mean(map(row => row ** 2, model(net, test)))
              if loss < 0.5 {
                break
              } else {
                print f"loss {loss + 7:.3f} of {both["first"].bias[0, 0]} now"
              }
              let net = net - rate * grad(loss, net) / 10
            }
            test "shapes" {
              assert rank(ones(2)) == 1
            }
            """;

    @Test
    void coloursAndOutlinesIt() throws CoreException {
        Editor editor = edit(SOURCE);
        Map<String, List<String>> places = Map.of(
                "keyword", List.of("param", "type", "while", "and", "not", "if", "break", "else", "test \"", "assert"),
                "string", List.of("f\"loss", ":.3f", " of", " now"),
                "number", List.of("7:"),
                "field", List.of("gain:", "gain +", "bias[0"),
                "dimension", List.of("Net =", "Net,"),
                "parameter", List.of("rate *", "row =>", "row **"));
        eventually(() -> places.forEach((style, all) -> assertThat(all)
                .allSatisfy(place -> assertThat(editor.styleAt(place).foreground)
                        .as(place)
                        .isEqualTo(new Color(PreferenceConverter.getColor(preferences, "colour." + style))))));
        eventually(() -> assertThat(editor.styleAt("test =").foreground).isNull());
        eventually(() -> assertThat(editor.minings()).contains("let both|: {first, second}"));
        Control outline = Widgets.view(IPageLayout.ID_OUTLINE);
        eventually(() -> assertThat(Widgets.texts(outline)).contains("Net", "test \"shapes\""));

        editor.caretAt("oth[");
        UiThread.awaitAfter(
                () -> User.press("F2"),
                () -> assertThat(Widgets.popUpTexts()).anyMatch(text -> text.contains("\n  second: {gain")));
        Screenshots.take("records");
    }

    @Test
    void aDotListsTheFields() throws CoreException {
        Editor editor = edit(SOURCE);
        editor.caretAtEnd();
        User.type("print 1.5\nprint sum(");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(tip -> tip.startsWith("sum(")));
        User.type("net.");
        eventually(() -> assertThat(Widgets.popUpTexts()).anyMatch(row -> row.matches("bias.*1x2.*")));
        Screenshots.take("fields");
        User.type("b");
        eventually(() -> assertThat(Widgets.popUpTexts()).noneMatch(row -> row.startsWith("gain")));
        User.press("Return");
        editor.awaitText(SOURCE + "print 1.5\nprint sum(net.bias)");
    }

    @Test
    void indentsBranchesAndRecordsAsTheFormatterDoes() throws CoreException {
        preferences.setValue("closeBrackets", false);
        Editor editor = edit("");
        User.type("if max(1,\n2) {\nlet p = {\nw: {a: 1,\nb: 2},\n}\n} else {\nprint f\"{{\"\n}");
        editor.awaitText("""
                if max(1,
                       2) {
                  let p = {
                    w: {a: 1,
                        b: 2},
                  }
                } else {
                  print f"{{"
                }""");
    }
}
