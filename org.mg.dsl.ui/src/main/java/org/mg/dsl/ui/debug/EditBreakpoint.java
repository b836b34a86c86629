package org.mg.dsl.ui.debug;

import java.util.List;
import java.util.Optional;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.core.commands.ExecutionException;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.text.source.IVerticalRulerInfo;
import org.eclipse.jface.widgets.WidgetFactory;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.handlers.HandlerUtil;
import org.eclipse.ui.texteditor.ITextEditor;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;

/**
 * Asks for a breakpoint's condition, hit count and log message. It acts on the one that is selected in the Breakpoints
 * view, or else on a line of the editor, where it adds one if need be.
 */
public final class EditBreakpoint extends AbstractHandler {
    /** A parameter of the command: the line is that of the click in the gutter, not that of the caret. */
    private static final String IN_GUTTER = "inGutter";

    @Override
    public @Nullable Object execute(ExecutionEvent event) throws ExecutionException {
        Shell shell = HandlerUtil.getActiveShell(event);
        try {
            if (HandlerUtil.getCurrentStructuredSelection(event).getFirstElement()
                    instanceof SourceBreakpoint selected) {
                edit(shell, selected);
            } else if (HandlerUtil.getActiveEditor(event) instanceof ITextEditor editor) {
                editLine(
                        shell,
                        editor,
                        event.getParameter(IN_GUTTER) == null
                                ? Editors.selectionOf(editor).getStartLine()
                                : editor.getAdapter(IVerticalRulerInfo.class).getLineOfLastMouseButtonActivity());
            }
        } catch (CoreException e) {
            throw new ExecutionException("Cannot set the breakpoint.", e);
        }
        return null;
    }

    private static void editLine(Shell shell, ITextEditor editor, int line) throws CoreException {
        Optional<SourceBreakpoint> existing = SourceBreakpoint.at(editor, line);
        Optional<IFile> file = BreakpointToggle.fileOf(editor);
        var dialog = new RulesDialog(shell, SourceBreakpoint.Rules.NONE);
        if (existing.isPresent()) {
            edit(shell, existing.get());
        } else if (file.isEmpty() || line < 0) {
            Ui.showStatus("A breakpoint needs a line of a file in the workspace.");
        } else if (dialog.open() == Window.OK) {
            SourceBreakpoint.create(file.get(), line, dialog.rules);
        }
    }

    private static void edit(Shell shell, SourceBreakpoint breakpoint) throws CoreException {
        var dialog = new RulesDialog(shell, breakpoint.rules());
        if (dialog.open() == Window.OK) {
            breakpoint.setRules(dialog.rules);
        }
    }

    private static final class RulesDialog extends Dialog {
        private SourceBreakpoint.Rules rules;

        RulesDialog(Shell parent, SourceBreakpoint.Rules rules) {
            super(parent);
            this.rules = rules;
        }

        @Override
        protected Control createDialogArea(Composite parent) {
            getShell().setText("Breakpoint");
            var area = (Composite) super.createDialogArea(parent);
            ((GridLayout) area.getLayout()).numColumns = 2;
            Text condition = field(area, "&Condition:", rules.condition(), "step == 500");
            Text hits = field(area, "&Hit count:", rules.hits(), "5, >= 5 or % 100");
            Text log = field(area, "&Log instead of stopping:", rules.log(), "the loss is {loss}");
            for (Text field : List.of(condition, hits, log)) {
                field.addModifyListener(event -> rules = new SourceBreakpoint.Rules(
                        condition.getText().strip(),
                        hits.getText().strip(),
                        log.getText().strip()));
            }
            return area;
        }

        private Text field(Composite area, String label, String text, String example) {
            WidgetFactory.label(SWT.NONE).text(label).create(area);
            return WidgetFactory.text(SWT.BORDER)
                    .text(text)
                    .message(example)
                    .layoutData(GridDataFactory.fillDefaults()
                            .hint(convertWidthInCharsToPixels(44), SWT.DEFAULT)
                            .create())
                    .create(area);
        }
    }
}
