package org.mg.workbench;

import org.eclipse.jface.dialogs.TrayDialog;
import org.eclipse.ui.IStartup;

/** Takes the "?" off every dialog, since the product has no page on any of the platform's. */
public final class NoHelpButtons implements IStartup {
    @Override
    public void earlyStartup() {
        TrayDialog.setDialogHelpAvailable(false);
    }
}
