package org.mg.dsl.ui.workbench;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.search.ui.NewSearchUI;
import org.eclipse.ui.IFolderLayout;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.IPerspectiveFactory;
import org.eclipse.ui.IPlaceholderFolderLayout;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.wizards.newresource.BasicNewFolderResourceWizard;
import org.mg.dsl.ui.feeds.PicturesView;
import org.mg.dsl.ui.help.ManualView;
import org.mg.dsl.ui.navigation.CallHierarchyView;
import org.mg.dsl.ui.tensors.TensorView;
import org.mg.dsl.ui.testing.TestsView;
import org.mg.dsl.ui.views.LlvmView;
import org.mg.dsl.ui.views.PtxView;
import org.mg.dsl.ui.views.StagesView;

/** The source in the middle, and what the compiler makes of it on the right. */
public final class Perspective implements IPerspectiveFactory {
    private static final List<String> COMPILER_VIEWS = List.of(PtxView.ID, LlvmView.ID, StagesView.ID);

    @Override
    public void createInitialLayout(IPageLayout layout) {
        String editors = layout.getEditorArea();
        layout.createFolder("explorer", IPageLayout.LEFT, 0.19f, editors).addView(IPageLayout.ID_PROJECT_EXPLORER);
        IFolderLayout outline = layout.createFolder("outline", IPageLayout.BOTTOM, 0.45f, "explorer");
        outline.addView(IPageLayout.ID_OUTLINE);
        outline.addPlaceholder(IDebugUIConstants.ID_DEBUG_VIEW);

        IFolderLayout reports = layout.createFolder("reports", IPageLayout.BOTTOM, 0.75f, editors);
        reports.addView(IPageLayout.ID_PROBLEM_VIEW);
        reports.addView(IConsoleConstants.ID_CONSOLE_VIEW);
        reports.addView(TestsView.ID);
        reports.addPlaceholder(IDebugUIConstants.ID_BREAKPOINT_VIEW);
        reports.addPlaceholder(NewSearchUI.SEARCH_VIEW_ID);
        reports.addPlaceholder(CallHierarchyView.ID);
        reports.addPlaceholder(IPageLayout.ID_PROGRESS_VIEW);

        IFolderLayout compiler = layout.createFolder("compiler", IPageLayout.RIGHT, 0.63f, editors);
        COMPILER_VIEWS.forEach(compiler::addView);
        Stream.of(ManualView.ID, PicturesView.ID, TensorView.ID).forEach(compiler::addPlaceholder);
        IPlaceholderFolderLayout values = layout.createPlaceholderFolder("values", IPageLayout.RIGHT, 0.45f, "reports");
        values.addPlaceholder(IDebugUIConstants.ID_VARIABLE_VIEW);
        values.addPlaceholder(IDebugUIConstants.ID_EXPRESSION_VIEW);

        COMPILER_VIEWS.forEach(layout::addShowViewShortcut);
        Stream.of(
                        IPageLayout.ID_PROJECT_EXPLORER,
                        IPageLayout.ID_OUTLINE,
                        IPageLayout.ID_PROBLEM_VIEW,
                        IConsoleConstants.ID_CONSOLE_VIEW,
                        TestsView.ID,
                        PicturesView.ID,
                        TensorView.ID,
                        IDebugUIConstants.ID_BREAKPOINT_VIEW,
                        IDebugUIConstants.ID_EXPRESSION_VIEW)
                .forEach(layout::addShowViewShortcut);
        Stream.of(NewProjectWizard.ID, NewFileWizard.ID, BasicNewFolderResourceWizard.WIZARD_ID)
                .forEach(layout::addNewWizardShortcut);
        layout.addActionSet(IDebugUIConstants.LAUNCH_ACTION_SET);
        layout.addActionSet(IDebugUIConstants.DEBUG_ACTION_SET);
        layout.addActionSet("org.eclipse.debug.ui.breakpointActionSet");
    }
}
