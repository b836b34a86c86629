package org.mg.dsl.ui.help;

import java.util.Map;
import org.eclipse.core.commands.ParameterizedCommand;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.commands.ICommandService;
import org.eclipse.ui.handlers.IHandlerService;
import org.eclipse.ui.part.IntroPart;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Ui;

/** What the product shows at its first start. Any link closes it, to make room for what the link opens. */
@SuppressWarnings("NullAway.Init") // The workbench calls createPartControl first.
public final class WelcomePage extends IntroPart {
    private static final String NEW_PROJECT = "new-project";

    private Page page;

    @Override
    public void createPartControl(Composite parent) {
        page = new Page(parent, 32, link -> Ui.later(() -> follow(link)));
        page.show(Manual.welcome(), "");
    }

    private void follow(String link) {
        IWorkbench workbench = PlatformUI.getWorkbench();
        workbench.getIntroManager().closeIntro(this);
        if (link.equals(NEW_PROJECT)) {
            SafeRunner.run(() -> workbench
                    .getService(IHandlerService.class)
                    .executeCommand(
                            ParameterizedCommand.generateCommand(
                                    workbench
                                            .getService(ICommandService.class)
                                            .getCommand(IWorkbenchCommandConstants.FILE_NEW),
                                    Map.of("newWizardId", MgPlugin.ID + ".newProject")),
                            null));
        } else if (link.startsWith("../" + Examples.FOLDER)) {
            Examples.open(link.substring("../".length()));
        } else {
            ManualView.open().ifPresent(view -> view.follow(link));
        }
    }

    @Override
    public void standbyStateChanged(boolean standby) {}

    @Override
    public void setFocus() {
        page.widget().setFocus();
    }
}
