package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.e4.ui.css.swt.theme.ITheme;
import org.eclipse.e4.ui.css.swt.theme.IThemeEngine;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Pane;
import org.mg.dsl.ui.tests.driver.Screenshots;

/** Last, since Eclipse's own widgets keep some dark colours until it is restarted. */
@Order(Integer.MAX_VALUE)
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
        } finally {
            inUi(() -> themes.setTheme(light, false));
        }
        eventually(() -> assertReadable(editor));
    }

    /** The contrast that WCAG asks of text. */
    private static void assertReadable(Editor editor) {
        double background = luminance(editor.widget().getBackground().getRGB()) + 0.05;
        List<RGB> colours = Stream.of(editor.widget().getStyleRanges())
                .filter(style -> style.foreground != null)
                .map(style -> style.foreground.getRGB())
                .distinct()
                .toList();
        assertThat(colours).hasSizeGreaterThanOrEqualTo(8).allSatisfy(colour -> {
            double text = luminance(colour) + 0.05;
            assertThat(Math.max(text / background, background / text)).isGreaterThan(4.5);
        });
    }

    private static double luminance(RGB colour) {
        return 0.2126 * linear(colour.red) + 0.7152 * linear(colour.green) + 0.0722 * linear(colour.blue);
    }

    private static double linear(int channel) {
        return Math.pow((channel / 255.0 + 0.055) / 1.055, 2.4);
    }
}
