package org.mg.dsl.ui.preferences;

import java.util.List;
import org.eclipse.jface.preference.BooleanFieldEditor;
import org.eclipse.jface.preference.ComboFieldEditor;
import org.eclipse.jface.preference.FieldEditorPreferencePage;
import org.eclipse.jface.preference.FileFieldEditor;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.documents.OpenDocuments;

/** Preferences &gt; Mountain Goat. */
public final class MainPage extends FieldEditorPreferencePage implements IWorkbenchPreferencePage {
    public MainPage() {
        super(GRID);
        setPreferenceStore(Settings.store());
    }

    @Override
    public void init(IWorkbench workbench) {}

    @Override
    protected void createFieldEditors() {
        Composite parent = getFieldEditorParent();
        addField(new BooleanFieldEditor(Settings.SHOW_SHAPES, "Show &shapes in the code", parent));
        addField(new BooleanFieldEditor(Settings.CLOSE_BRACKETS, "&Close brackets and strings", parent));
        addField(new BooleanFieldEditor(
                Settings.STOP_AT_FAILURES, "Stop the debugger at &failed checks and assertions", parent));
        addField(new BooleanFieldEditor(Settings.STOP_AT_NAN, "Stop the debugger at the first &NaN", parent));
        addField(choice(Settings.ARCHITECTURE, "&GPU architecture for PTX:", Settings.ARCHITECTURES));
        addField(choice(Settings.DEVICE, "D&evice for new launches:", Settings.DEVICES));
        var compiler = new FileFieldEditor(
                Settings.COMPILER, "Co&mpiler:", true, FileFieldEditor.VALIDATE_ON_KEY_STROKE, parent);
        compiler.getTextControl(parent).setMessage("bundled mgc");
        addField(compiler);
    }

    @Override
    protected void contributeButtons(Composite parent) {
        ((GridLayout) parent.getLayout()).numColumns++;
        WidgetFactory.button(SWT.PUSH)
                .text("&Restart Server")
                .onSelect(event -> saveAndRestart())
                .create(parent);
    }

    @Override
    public boolean performOk() {
        String before = Settings.compiler();
        boolean saved = super.performOk();
        if (!Settings.compiler().equals(before)) {
            OpenDocuments.get().server().restart();
        }
        return saved;
    }

    private void saveAndRestart() {
        if (isValid() && super.performOk()) {
            OpenDocuments.get().server().restart();
        }
    }

    private ComboFieldEditor choice(String key, String label, List<String> values) {
        String[][] entries =
                values.stream().map(value -> new String[] {value, value}).toArray(String[][]::new);
        return new ComboFieldEditor(key, label, entries, getFieldEditorParent());
    }
}
