package org.mg.dsl.ui.views;

import static java.util.Objects.requireNonNull;

import java.util.ListResourceBundle;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.text.IFindReplaceTarget;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.actions.ActionFactory;
import org.eclipse.ui.part.ViewPart;
import org.eclipse.ui.texteditor.FindReplaceAction;
import org.jspecify.annotations.Nullable;

/** A view of one stage of the compiler. Subclasses choose the stage, and add the controls for their options. */
public abstract class CompilerView extends ViewPart {
    private @Nullable CompilerPane pane;
    private @Nullable CodeViewer listing;

    abstract ViewStage stage();

    /** Adds one control to the row above the code. */
    abstract void createOption(Composite parent);

    boolean isOptimised() {
        return false;
    }

    @Override
    public final void createPartControl(Composite parent) {
        GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
        var header = new Composite(parent, SWT.NONE);
        GridLayoutFactory.fillDefaults().numColumns(2).margins(2, 2).applyTo(header);
        GridDataFactory.fillDefaults().grab(true, false).applyTo(header);
        var status = new StatusLabel(header);
        createOption(header);

        var code = new CodeViewer(parent);
        GridDataFactory.fillDefaults().grab(true, true).applyTo(code.widget());
        listing = code;
        addFindAction(code);
        pane = new CompilerPane(this, status, code);
        pane.start();
    }

    final void refresh() {
        if (pane != null) {
            pane.refresh();
        }
    }

    @Override
    public final void setFocus() {
        requireNonNull(listing).widget().setFocus();
    }

    @Override
    public final <T> @Nullable T getAdapter(Class<T> type) {
        return type == IFindReplaceTarget.class && listing != null
                ? type.cast(listing.findTarget())
                : super.getAdapter(type);
    }

    @Override
    public final void dispose() {
        if (pane != null) {
            pane.stop();
            pane = null;
        }
        super.dispose();
    }

    /** Only Find needs an action of ours: the workbench gives Copy and Select All to any text with the focus. */
    private void addFindAction(CodeViewer code) {
        var labels = new ListResourceBundle() {
            @Override
            protected Object[][] getContents() {
                return new Object[][] {{"label", "&Find..."}};
            }
        };
        var find = new FindReplaceAction(labels, null, this);
        code.onTextChanged(find::update);
        getViewSite().getActionBars().setGlobalActionHandler(ActionFactory.FIND.getId(), find);
    }
}
