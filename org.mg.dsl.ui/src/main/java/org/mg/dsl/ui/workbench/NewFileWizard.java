package org.mg.dsl.ui.workbench;

import org.eclipse.core.resources.IFile;
import org.eclipse.ui.dialogs.WizardNewFileCreationPage;
import org.eclipse.ui.wizards.newresource.BasicNewResourceWizard;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** New &gt; Mountain Goat File. */
public final class NewFileWizard extends BasicNewResourceWizard {
    static final String ID = MgPlugin.ID + ".newFile";

    @Override
    public void addPages() {
        setWindowTitle("New Mountain Goat File");
        var page = new WizardNewFileCreationPage("file", getSelection());
        page.setTitle("Mountain Goat File");
        page.setDescription("Create an empty source file.");
        page.setFileExtension(WorkspaceFiles.EXTENSION);
        addPage(page);
    }

    @Override
    public boolean performFinish() {
        IFile file = ((WizardNewFileCreationPage) getStartingPage()).createNewFile();
        if (file != null) {
            selectAndReveal(file);
            Editors.open(file);
        }
        return file != null;
    }
}
