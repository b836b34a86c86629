package org.mg.dsl.ui.help;

import org.eclipse.help.IContext;
import org.eclipse.ui.help.AbstractHelpUI;

/** Makes the manual the product's help system. An Eclipse that the plug-in is installed in keeps its own. */
public final class ManualHelp extends AbstractHelpUI {
    @Override
    public void displayHelp() {
        ManualView.open().ifPresent(ManualView::showContents);
    }

    @Override
    public void displaySearch() {
        ManualView.open().ifPresent(ManualView::startSearch);
    }

    @Override
    public void displayDynamicHelp() {
        displayHelpResource("eclipse.md");
    }

    @Override
    public void displayContext(IContext context, int x, int y) {
        displayDynamicHelp();
    }

    @Override
    public void displayHelpResource(String link) {
        ManualView.open().ifPresent(view -> view.follow(link));
    }

    @Override
    public boolean isContextHelpDisplayed() {
        return false;
    }
}
