package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.preference.PreferenceConverter;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class ColouringTest extends InWorkbench {
    static final String SOURCE = """
            # Scales its argument.
            def scale(rows: tensor[n x 3]) = rows * 2.5
            let total = ones(2, 3)
            for i in range(4) {
              let total = scale(total)
            }
            let save = 1
            print "let it be", total, save
            """;

    @Test
    void coloursTokensAndNames() throws CoreException {
        Editor editor = edit(SOURCE);
        Map<String, String> styles = Map.of(
                "# Scales",
                "comment",
                "def",
                "keyword",
                "for i",
                "keyword",
                "let it be",
                "string",
                "2.5",
                "number",
                "scale(rows",
                "function",
                "rows * 2",
                "parameter",
                "n x 3",
                "dimension",
                "ones",
                "builtin",
                "total)",
                "carried");
        eventually(() -> styles.forEach(
                (place, style) -> assertThat(colourAt(editor, place)).as(place).isEqualTo(preferred(style))));
        assertThat(ui(() -> editor.styleAt("save = 1").foreground)).isNull();
    }

    @Test
    void aDigitInANameIsNoNumber() throws CoreException {
        Editor editor = edit("let 𝑥2 = 3\n");
        eventually(() -> assertThat(colourAt(editor, "3")).isEqualTo(preferred("number")));
        assertThat(ui(() -> editor.styleAt("2 =").foreground)).isNull();
    }

    @Test
    void dropsTheColoursOfNamesThatBecomeAComment() throws CoreException {
        Editor editor = edit("print ones(2)\n");
        eventually(() -> assertThat(colourAt(editor, "ones")).isEqualTo(preferred("builtin")));
        User.type("#");
        eventually(() -> assertThat(colourAt(editor, "ones")).isEqualTo(preferred("comment")));
        User.press("BackSpace");
        eventually(() -> assertThat(editor.styleAt("(2").foreground).isNull());
    }

    @Test
    void followsTheColourPage() throws CoreException {
        Editor editor = edit(SOURCE);
        var red = new RGB(200, 0, 0);
        inUi(() -> PreferenceConverter.setValue(preferences, "colour.keyword", red));
        eventually(() -> assertThat(colourAt(editor, "def")).isEqualTo(red));

        Shell dialog = Widgets.openPreferences(PLUGIN + ".colours");
        Screenshots.take("colour-preferences");
        Widgets.push(dialog, "Restore Defaults");
        Widgets.close(dialog, "Apply and Close");
        eventually(() -> assertThat(colourAt(editor, "def")).isEqualTo(new RGB(127, 0, 85)));
    }

    private static RGB colourAt(Editor editor, String place) {
        return editor.styleAt(place).foreground.getRGB();
    }

    private RGB preferred(String style) {
        return PreferenceConverter.getColor(preferences, "colour." + style);
    }
}
