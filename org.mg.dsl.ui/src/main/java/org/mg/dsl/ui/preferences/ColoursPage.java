package org.mg.dsl.ui.preferences;

import org.eclipse.jface.preference.ColorFieldEditor;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.syntax.Style;

/** Preferences &gt; Mountain Goat &gt; Syntax Colouring. */
public final class ColoursPage extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {
    public ColoursPage() {
        super(GRID);
        setPreferenceStore(Settings.store());
        setDescription("Colours for sources, and for the compiler's views.");
    }

    @Override
    public void init(IWorkbench workbench) {}

    @Override
    protected void createFieldEditors() {
        for (Style style : Style.values()) {
            addField(new ColorFieldEditor(style.preferenceKey(), style.label() + ":", getFieldEditorParent()));
        }
    }
}
