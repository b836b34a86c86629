package org.mg.dsl.ui.preferences;

import org.eclipse.core.runtime.preferences.AbstractPreferenceInitializer;
import org.eclipse.jface.preference.IPreferenceStore;
import org.eclipse.jface.resource.StringConverter;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.syntax.Style;

/** The value of each preference until the user sets it. */
public final class PreferenceDefaults extends AbstractPreferenceInitializer {
    @Override
    public void initializeDefaultPreferences() {
        IPreferenceStore store = Settings.store();
        store.setDefault(Settings.ARCHITECTURE, "sm_80");
        store.setDefault(Settings.DEVICE, "cpu");
        store.setDefault(Settings.SHOW_SHAPES, true);
        store.setDefault(Settings.CLOSE_BRACKETS, true);
        store.setDefault(Settings.STOP_AT_FAILURES, true);
        store.setDefault(Settings.STOP_AT_NAN, true);
        for (Style style : Style.values()) {
            store.setDefault(style.preferenceKey(), StringConverter.asString(style.lightColour()));
        }
    }
}
