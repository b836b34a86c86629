package org.mg.dsl.ui.preferences;

import java.util.List;
import org.eclipse.core.runtime.preferences.AbstractPreferenceInitializer;
import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.jface.resource.StringConverter;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.syntax.Style;

/** The plug-in's preferences, other than the colours of {@link Style}. */
public final class Settings extends AbstractPreferenceInitializer {
    public static final String ARCHITECTURE = "architecture";
    public static final String SHOW_SHAPES = "showShapes";
    static final String COMPILER = "compiler";
    static final String DEVICE = "device";
    static final String CLOSE_BRACKETS = "closeBrackets";

    public static final List<String> ARCHITECTURES = List.of(
            "sm_70", "sm_72", "sm_75", "sm_80", "sm_86", "sm_87", "sm_89", "sm_90", "sm_100", "sm_101", "sm_120");
    public static final List<String> DEVICES = List.of("cpu", "cuda", "sim", "reference");

    @Override
    public void initializeDefaultPreferences() {
        store().setDefault(ARCHITECTURE, "sm_80");
        store().setDefault(DEVICE, "cpu");
        store().setDefault(SHOW_SHAPES, true);
        store().setDefault(CLOSE_BRACKETS, true);
        for (Style style : Style.values()) {
            store().setDefault(style.preferenceKey(), StringConverter.asString(style.lightColour()));
        }
    }

    public static IPreferenceStore store() {
        return MgPlugin.get().getPreferenceStore();
    }

    /** Blank for the one that came with the plug-in. */
    public static String compiler() {
        return store().getString(COMPILER);
    }

    public static String architecture() {
        return store().getString(ARCHITECTURE);
    }

    public static String device() {
        return store().getString(DEVICE);
    }

    public static boolean showsShapes() {
        return store().getBoolean(SHOW_SHAPES);
    }

    public static boolean closesBrackets() {
        return store().getBoolean(CLOSE_BRACKETS);
    }
}
