package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.Platform;
import org.eclipse.jface.resource.ImageDescriptor;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IViewReference;
import org.eclipse.ui.IWorkbenchCommandConstants;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Pane;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.UiThread;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class WizardsTest extends InWorkbench {
    @Test
    void aNewProjectHasTheNatureAndAnExampleThatRuns() throws CoreException {
        project.delete(true, null);
        finishWizard(".newProject", "New Mountain Goat Project", "regression");
        Editor editor = Editor.awaitActive("main.mg");
        IProject created = workspace.getProject("regression");
        assertThat(created.hasNature(NATURE)).isTrue();
        assertThat(created.getDescription().getBuildSpec()).hasSize(1);
        editor.awaitMinings();
        assertThat(created.findMarkers(IMarker.PROBLEM, true, IResource.DEPTH_INFINITE))
                .isEmpty();

        Pane ptx = Pane.show("ptxView");
        ptx.awaitCode("main.mg", ".entry");
        editor.caretAt("* error");
        Menus.choose(Menus.ofFocus(), "Run As", "Mountain Goat Program");
        eventually(() -> assertThat(Widgets.texts(Widgets.window()))
                .anyMatch(text -> text.matches("(?s).*weights\\s+\\[\\[ *(3\\.0|2\\.9).*-(2\\.0|1\\.9).*")));
        Screenshots.take("example");
    }

    @Test
    void aNewFileGetsTheExtensionAndOpens() {
        Widgets.selectRow(Widgets.view(IPageLayout.ID_PROJECT_EXPLORER), project.getName());
        eventually(() -> assertThat(((IStructuredSelection) page().getSelection()).getFirstElement())
                .isEqualTo(project));
        finishWizard(".newFile", "New Mountain Goat File", "fresh");
        Editor.awaitActive("fresh.mg");
        assertThat(project.getFile("fresh.mg").exists()).isTrue();
    }

    @Test
    void thePerspectiveHasTheViewsAndTheWizards() {
        inUi(() -> {
            page().resetPerspective();
            assertThat(page().getPerspective().getLabel()).isEqualTo("Mountain Goat");
            assertThat(page().getViewReferences())
                    .extracting(IViewReference::getPartName)
                    .contains("Project Explorer", "Outline", "Problems", "Console", "PTX", "LLVM IR", "Stages");
            assertThat(page().getNewWizardShortcuts()).contains(PLUGIN + ".newProject", PLUGIN + ".newFile");
        });
    }

    @Test
    void everyIconLoads() {
        List<URL> icons = Collections.list(Platform.getBundle(PLUGIN).findEntries("icons", "*.svg", false));
        assertThat(icons)
                .isNotEmpty()
                .allSatisfy(icon -> assertThat(
                                ui(() -> ImageDescriptor.createFromURL(icon).getImageData(100)))
                        .isNotNull());
    }

    @Test
    void thePreferencePageSetsTheArchitecture() {
        Shell dialog = Widgets.openPreferences(PLUGIN + ".preferences");
        inUi(() -> Widgets.choose(Widgets.first(dialog, Combo.class), "sm_90"));
        Screenshots.take("preferences");
        Widgets.close(dialog, "Apply and Close");
        Pane ptx = Pane.show("ptxView");
        eventually(() ->
                assertThat(Widgets.first(ptx.root(), Combo.class).getText()).isEqualTo("sm_90"));
    }

    private static void finishWizard(String id, String title, String name) {
        UiThread.startCommand(IWorkbenchCommandConstants.FILE_NEW, Map.of("newWizardId", PLUGIN + id));
        Shell wizard = Widgets.awaitDialog(title);
        User.type(name);
        eventually(() -> assertThat(Widgets.texts(wizard)).contains(name));
        Screenshots.take(title);
        Widgets.close(wizard, "Finish");
    }
}
