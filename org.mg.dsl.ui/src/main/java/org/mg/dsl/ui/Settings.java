package org.mg.dsl.ui;

import java.util.List;
import org.eclipse.jface.preference.IPreferenceStore;

/** The plug-in's preferences, other than its colours. The keys are stored in workspaces, so they must not change. */
public final class Settings {
    public static final String ARCHITECTURE = "architecture";
    public static final String SHOW_SHAPES = "showShapes";
    public static final String COMPILER = "compiler";
    public static final String DEVICE = "device";
    public static final String CLOSE_BRACKETS = "closeBrackets";
    public static final String STOP_AT_FAILURES = "stopAtFailures";
    public static final String STOP_AT_NAN = "stopAtNan";

    public static final List<String> ARCHITECTURES = List.of(
            "sm_70", "sm_72", "sm_75", "sm_80", "sm_86", "sm_87", "sm_89", "sm_90", "sm_100", "sm_101", "sm_120");
    public static final List<String> DEVICES = List.of("cpu", "cuda", "sim", "reference");

    private Settings() {}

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
