package org.mg.dsl.ui.views;

import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.mg.dsl.ui.MgPlugin;

/** The LLVM IR view. */
public final class LlvmView extends CompilerView {
    public static final String ID = MgPlugin.ID + ".llvmView";

    private boolean optimised;

    @Override
    ViewStage stage() {
        return ViewStage.LLVM;
    }

    @Override
    boolean isOptimised() {
        return optimised;
    }

    @Override
    void createOption(Composite parent) {
        WidgetFactory.button(SWT.CHECK)
                .text("Optimised")
                .tooltip("Show the IR after LLVM's optimiser")
                .onSelect(event -> {
                    optimised = ((Button) event.widget).getSelection();
                    refresh();
                })
                .create(parent);
    }
}
