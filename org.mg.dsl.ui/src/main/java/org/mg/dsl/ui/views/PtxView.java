package org.mg.dsl.ui.views;

import org.eclipse.jface.util.IPropertyChangeListener;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.Ui;

/** The PTX view. Its choice of architecture is the preference, so Generate PTX writes what it shows. */
public final class PtxView extends CompilerView {
    public static final String ID = MgPlugin.ID + ".ptxView";

    @Override
    ViewStage stage() {
        return ViewStage.PTX;
    }

    @Override
    void createOption(Composite parent) {
        var choice = new Combo(parent, SWT.READ_ONLY);
        choice.setToolTipText("GPU architecture");
        choice.setItems(Settings.ARCHITECTURES.toArray(String[]::new));
        choice.setText(Settings.architecture());
        choice.addListener(SWT.Selection, event -> Settings.store().setValue(Settings.ARCHITECTURE, choice.getText()));

        IPropertyChangeListener follow = event -> Ui.later(() -> {
            if (event.getProperty().equals(Settings.ARCHITECTURE) && !choice.isDisposed()) {
                choice.setText(Settings.architecture());
                refresh();
            }
        });
        Settings.store().addPropertyChangeListener(follow);
        choice.addDisposeListener(event -> Settings.store().removePropertyChangeListener(follow));
    }
}
