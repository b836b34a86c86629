package org.mg.dsl.ui.rename;

import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.ui.refactoring.RefactoringWizard;
import org.eclipse.ltk.ui.refactoring.UserInputWizardPage;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.mg.dsl.ui.documents.Query;

/** Asks for the new name, and offers the usual preview. */
final class RenameWizard extends RefactoringWizard {
    private final RenameRefactoring rename;

    RenameWizard(RenameRefactoring rename) {
        super(rename, DIALOG_BASED_USER_INTERFACE | PREVIEW_EXPAND_FIRST_NODE);
        this.rename = rename;
        setDefaultPageTitle("Rename '" + rename.oldName() + "'");
    }

    @Override
    protected void addUserInputPages() {
        addPage(new NamePage());
    }

    private final class NamePage extends UserInputWizardPage {
        private final Query rehearsal =
                new Query(refusal -> setPageComplete(RefactoringStatus.createFatalErrorStatus(refusal)));

        NamePage() {
            super("name");
        }

        @Override
        public void createControl(Composite parent) {
            Composite page = WidgetFactory.composite(SWT.NONE)
                    .layout(new GridLayout(2, false))
                    .create(parent);
            WidgetFactory.label(SWT.NONE).text("New na&me:").create(page);
            Text name = WidgetFactory.text(SWT.BORDER)
                    .text(rename.oldName())
                    .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false))
                    .create(page);
            name.addModifyListener(event -> tryName(name.getText().strip()));
            name.addDisposeListener(event -> rehearsal.cancel());
            name.selectAll();
            name.setFocus();
            setPageComplete(false);
            setControl(page);
        }

        /**
         * Shows a refusal while the user types. OK does not wait for this dry run, since the real rename is checked
         * too.
         */
        private void tryName(String name) {
            rehearsal.cancel();
            rename.setNewName(name);
            setErrorMessage(null);
            setPageComplete(rename.isChange());
            if (rename.isChange()) {
                rename.rehearse(rehearsal);
            }
        }
    }
}
