package org.mg.dsl.ui.fixes;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.jface.action.Action;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextSelection;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.quickassist.IQuickAssistInvocationContext;
import org.eclipse.jface.text.quickassist.IQuickAssistProcessor;
import org.eclipse.jface.text.quickassist.QuickAssistAssistant;
import org.eclipse.jface.text.source.Annotation;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.ui.texteditor.ITextEditor;
import org.eclipse.ui.texteditor.ITextEditorActionConstants;
import org.eclipse.ui.texteditor.ITextEditorActionDefinitionIds;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Query;
import org.mg.dsl.ui.syntax.SourceLine;

/** Ctrl+1. It replaces the editor's own action, which would wait for the server on the UI thread. */
public final class QuickFixAction extends Action implements IQuickAssistProcessor {
    private final QuickAssistAssistant popUp = new QuickAssistAssistant();
    private final Query query = Query.reporting();
    private final ITextEditor editor;
    private List<FixProposal> offered = List.of();

    private QuickFixAction(ITextEditor editor) {
        super("&Quick Fix");
        this.editor = editor;
        setActionDefinitionId(ITextEditorActionDefinitionIds.QUICK_ASSIST);
    }

    public static void install(ITextEditor editor, ISourceViewer viewer) {
        if (editor.getAction(ITextEditorActionConstants.QUICK_ASSIST) instanceof QuickFixAction) {
            return;
        }
        var action = new QuickFixAction(editor);
        action.popUp.setQuickAssistProcessor(action);
        action.popUp.install(viewer);
        viewer.getTextWidget().addDisposeListener(event -> {
            action.query.cancel();
            action.popUp.uninstall();
        });
        editor.setAction(ITextEditorActionConstants.QUICK_ASSIST, action);
    }

    @Override
    public void run() {
        OpenDocuments.get().find(editor).ifPresent(document -> {
            ITextSelection selection = Editors.selectionOf(editor);
            ask(document, new Region(selection.getOffset(), selection.getLength()), here -> {
                if (here.stream().anyMatch(FixProposal::mendsProblem)) {
                    offer(here);
                    return;
                }
                // As in JDT, the caret need only be on the problem's line.
                SourceLine line = SourceLine.at(document.text(), selection.getOffset());
                ask(
                        document,
                        new Region(line.offset(), line.text().length()),
                        nearby -> offer(Stream.concat(nearby.stream().filter(FixProposal::mendsProblem), here.stream())
                                .toList()));
            });
        });
    }

    private void ask(MgDocument document, IRegion region, Consumer<List<FixProposal>> onAnswer) {
        query.ask(
                document,
                FixProposal.request(region),
                (lines, actions) -> onAnswer.accept(FixProposal.all(actions, document.path(), document.snapshot())));
    }

    private void offer(List<FixProposal> fixes) {
        offered = fixes;
        popUp.showPossibleQuickAssists();
    }

    @Override
    public ICompletionProposal[] computeQuickAssistProposals(IQuickAssistInvocationContext context) {
        return offered.toArray(ICompletionProposal[]::new);
    }

    @Override
    public boolean canFix(Annotation annotation) {
        return false;
    }

    @Override
    public boolean canAssist(IQuickAssistInvocationContext context) {
        return true;
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }
}
