package org.mg.dsl.ui.views;

import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.mg.dsl.ui.MgPlugin;

/** The view of the stages that have none of their own. */
public final class StagesView extends CompilerView {
    public static final String ID = MgPlugin.ID + ".stagesView";

    private static final List<ViewStage> STAGES =
            List.of(ViewStage.MG, ViewStage.STRUCTURED, ViewStage.LOOPS, ViewStage.GPU, ViewStage.ASM, ViewStage.MLIR);

    private ViewStage stage = STAGES.getFirst();

    @Override
    ViewStage stage() {
        return stage;
    }

    @Override
    void createOption(Composite parent) {
        var choice = new Combo(parent, SWT.READ_ONLY);
        choice.setToolTipText("Stage");
        choice.setItems(STAGES.stream().map(ViewStage::label).toArray(String[]::new));
        choice.select(0);
        choice.addListener(SWT.Selection, event -> {
            stage = STAGES.get(choice.getSelectionIndex());
            refresh();
        });
    }
}
