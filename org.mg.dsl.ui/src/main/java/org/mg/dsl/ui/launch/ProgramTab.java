package org.mg.dsl.ui.launch;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTab;
import org.eclipse.debug.ui.AbstractLaunchConfigurationTabGroup;
import org.eclipse.debug.ui.CommonTab;
import org.eclipse.debug.ui.EnvironmentTab;
import org.eclipse.debug.ui.ILaunchConfigurationDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.dialogs.FilteredResourcesSelectionDialog;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** The first tab of Run Configurations: the file, the device and the arguments. */
@SuppressWarnings("NullAway.Init") // The dialog calls createControl before anything that uses the fields.
public final class ProgramTab extends AbstractLaunchConfigurationTab {
    private Text path;
    private Combo device;
    private Text arguments;

    public static final class Group extends AbstractLaunchConfigurationTabGroup {
        @Override
        public void createTabs(ILaunchConfigurationDialog dialog, String mode) {
            setTabs(new ProgramTab(), new EnvironmentTab(), new CommonTab());
        }
    }

    @Override
    public void createControl(Composite parent) {
        Composite page = WidgetFactory.composite(SWT.NONE)
                .layout(new GridLayout(3, false))
                .create(parent);
        WidgetFactory.label(SWT.NONE).text("&File:").create(page);
        path = WidgetFactory.text(SWT.BORDER)
                .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false))
                .onModify(event -> updateLaunchConfigurationDialog())
                .create(page);
        WidgetFactory.button(SWT.PUSH)
                .text("&Browse...")
                .onSelect(event -> browse())
                .create(page);
        WidgetFactory.label(SWT.NONE).text("De&vice:").create(page);
        device = new Combo(page, SWT.READ_ONLY);
        device.setItems(Settings.DEVICES.toArray(String[]::new));
        device.addListener(SWT.Selection, event -> updateLaunchConfigurationDialog());
        GridDataFactory.swtDefaults().span(2, 1).applyTo(device);

        WidgetFactory.label(SWT.NONE).text("Ar&guments:").create(page);
        arguments = WidgetFactory.text(SWT.BORDER)
                .message("steps=500 --check-nan")
                .layoutData(new GridData(SWT.FILL, SWT.CENTER, true, false, 2, 1))
                .onModify(event -> updateLaunchConfigurationDialog())
                .create(page);
        setControl(page);
    }

    @Override
    public void setDefaults(ILaunchConfigurationWorkingCopy configuration) {
        Ui.activePage().stream()
                .flatMap(page -> WorkspaceFiles.chosen(page.getSelection(), page.getActiveEditor()).stream())
                .findFirst()
                .ifPresent(file -> {
                    LaunchSettings.of(file).writeTo(configuration);
                    configuration.rename(getLaunchManager().generateLaunchConfigurationName(file.getName()));
                });
    }

    @Override
    public void initializeFrom(ILaunchConfiguration configuration) {
        try {
            LaunchSettings program = LaunchSettings.of(configuration);
            device.setText(program.device());
            arguments.setText(program.arguments());
            path.setText(program.path());
        } catch (CoreException e) {
            setErrorMessage(e.getStatus().getMessage());
        }
    }

    @Override
    public void performApply(ILaunchConfigurationWorkingCopy configuration) {
        entered().writeTo(configuration);
    }

    @Override
    public boolean isValid(ILaunchConfiguration configuration) {
        boolean found = entered().file().isPresent();
        setErrorMessage(found ? null : "Choose a .mg file in the workspace, such as /project/main.mg.");
        return found;
    }

    @Override
    public String getName() {
        return "Program";
    }

    @Override
    public Image getImage() {
        return Icon.GOAT.image();
    }

    private LaunchSettings entered() {
        return new LaunchSettings(path.getText(), device.getText(), arguments.getText());
    }

    private void browse() {
        var dialog = new FilteredResourcesSelectionDialog(
                getShell(), false, ResourcesPlugin.getWorkspace().getRoot(), IResource.FILE);
        dialog.setInitialPattern("*." + WorkspaceFiles.EXTENSION);
        if (dialog.open() == Window.OK && dialog.getFirstResult() instanceof IFile file) {
            path.setText(file.getFullPath().toString());
        }
    }
}
