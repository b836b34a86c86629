package org.mg.dsl.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.jface.action.LegacyActionTools;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.SWTException;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IWorkbenchPage;
import org.eclipse.ui.IWorkbenchWindow;
import org.eclipse.ui.PartInitException;
import org.eclipse.ui.PlatformUI;
import org.eclipse.ui.texteditor.IEditorStatusLine;

/** Reaching the UI thread, and telling the user things without waiting for an answer. */
public final class Ui {
    private static final List<Integer> INPUTS = List.of(SWT.KeyDown, SWT.MouseDown);

    private Ui() {}

    /** Runs the task on the UI thread, unless the workbench has ended by then. */
    public static void later(Runnable task) {
        if (!PlatformUI.isWorkbenchRunning()) {
            return;
        }
        try {
            PlatformUI.getWorkbench().getDisplay().asyncExec(() -> {
                if (!PlatformUI.getWorkbench().isClosing()) {
                    task.run();
                }
            });
        } catch (SWTException displayIsGone) {
            // The workbench ended in the meantime.
        }
    }

    public static void showError(String title, String message) {
        later(() -> {
            Shell parent =
                    PlatformUI.getWorkbench().getModalDialogShellProvider().getShell();
            var dialog = new MessageDialog(
                    parent, title, null, withoutMnemonics(message), MessageDialog.ERROR, 0, IDialogConstants.OK_LABEL);
            dialog.setBlockOnOpen(false);
            dialog.open();
        });
    }

    /** Shows the message in the active editor's status line, until the next key or click. */
    public static void showStatus(String message) {
        activePage()
                .map(page -> Adapters.adapt(page.getActiveEditor(), IEditorStatusLine.class))
                .ifPresent(line -> {
                    line.setMessage(true, message, null);
                    onNextInput(() -> line.setMessage(true, null, null));
                });
    }

    private static void onNextInput(Runnable action) {
        Display display = Display.getCurrent();
        var once = new Listener() {
            @Override
            public void handleEvent(Event event) {
                INPUTS.forEach(input -> display.removeFilter(input, this));
                action.run();
            }
        };
        INPUTS.forEach(input -> display.addFilter(input, once));
    }

    public static <T> Optional<T> showView(String id, Class<T> type) {
        return activePage().map(page -> {
            try {
                return type.cast(page.showView(id));
            } catch (PartInitException e) {
                showError("Cannot Open the View", e.getStatus().getMessage());
                return null;
            }
        });
    }

    /** Leaves the keyboard where it is. */
    public static void bringIntoSight(String viewId) {
        activePage().ifPresent(page -> {
            try {
                page.bringToTop(page.showView(viewId, null, IWorkbenchPage.VIEW_VISIBLE));
            } catch (PartInitException e) {
                showError("Cannot Open the View", e.getStatus().getMessage());
            }
        });
    }

    public static Optional<Path> chooseFileToSave(Shell parent, Path suggested, String filter) {
        var dialog = new FileDialog(parent, SWT.SAVE);
        dialog.setText("Save As");
        dialog.setFilterPath(String.valueOf(suggested.getParent()));
        dialog.setFileName(suggested.getFileName().toString());
        dialog.setFilterExtensions(filter);
        dialog.setOverwrite(true);
        return dialog.openDialog().map(Path::of);
    }

    public static boolean isDark(Control control) {
        return control.getBackground().getRGB().getHSB()[2] < 0.5;
    }

    /** The share of the tint is from 0 to 1. */
    public static Color blend(Color base, RGB tint, double share) {
        IntBinaryOperator mix = (from, to) -> (int) Math.round(from + share * (to - from));
        return new Color(
                mix.applyAsInt(base.getRed(), tint.red),
                mix.applyAsInt(base.getGreen(), tint.green),
                mix.applyAsInt(base.getBlue(), tint.blue));
    }

    /** In the control's font. */
    public static int widthOf(Control control, String text) {
        var measure = new GC(control);
        int width = measure.textExtent(text).x;
        measure.dispose();
        return width;
    }

    public static Optional<IWorkbenchPage> activePage() {
        return Optional.ofNullable(PlatformUI.getWorkbench().getActiveWorkbenchWindow())
                .map(IWorkbenchWindow::getActivePage);
    }

    public static String withoutMnemonics(String text) {
        return LegacyActionTools.escapeMnemonics(text);
    }
}
