package org.mg.dsl.ui.syntax;

import java.util.Locale;
import org.eclipse.jface.preference.PreferenceConverter;
import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Widget;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.Ui;

/** How a kind of text looks. The dark theme's colours are in {@code css/dark.css}. */
public enum Style {
    KEYWORD("Keywords and instructions", 0x7f0055, SWT.BOLD),
    COMMENT("Comments", 0x3f7f5f, SWT.NORMAL),
    STRING("Strings", 0x2a00ff, SWT.NORMAL),
    NUMBER("Numbers", 0x9a4a00, SWT.NORMAL),
    FUNCTION("Functions and labels", 0x00627a, SWT.NORMAL),
    BUILTIN("Built-in names", 0x00627a, SWT.ITALIC),
    PARAMETER("Parameters and registers", 0x6a3e3e, SWT.NORMAL),
    DIMENSION("Dimensions and types", 0x6f42c1, SWT.NORMAL),
    FIELD("Fields", 0x0451a5, SWT.NORMAL),
    CARRIED("Names that a loop or an if carries", 0x0000c0, SWT.ITALIC);

    private static final String KEY_PREFIX = "colour.";

    private final String label;
    private final int lightColour;
    private final int fontStyle;

    Style(String label, int lightColour, int fontStyle) {
        this.label = label;
        this.lightColour = lightColour;
        this.fontStyle = fontStyle;
    }

    /** Runs the action on the UI thread whenever a colour changes, for as long as the widget lives. */
    public static void watch(Widget widget, Runnable action) {
        IPropertyChangeListener listener = event -> {
            if (event.getProperty().startsWith(KEY_PREFIX)) {
                Ui.later(() -> {
                    if (!widget.isDisposed()) {
                        action.run();
                    }
                });
            }
        };
        Settings.store().addPropertyChangeListener(listener);
        widget.addDisposeListener(event -> Settings.store().removePropertyChangeListener(listener));
    }

    public String label() {
        return label;
    }

    public String preferenceKey() {
        return KEY_PREFIX + name().toLowerCase(Locale.ROOT);
    }

    public RGB lightColour() {
        return new RGB(lightColour >> 16, (lightColour >> 8) & 0xff, lightColour & 0xff);
    }

    public Color colour() {
        return new Color(PreferenceConverter.getColor(Settings.store(), preferenceKey()));
    }

    StyleRange range() {
        return new StyleRange(0, 0, colour(), null, fontStyle);
    }
}
