package org.mg.dsl.ui.fixes;

import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.resources.IMarker;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.IMarkerResolution2;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.DocumentRequest;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.Snapshot;
import org.mg.dsl.ui.documents.TextEdits;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** A code action, as Ctrl+1 and as the Problems view offer it. It applies only to the text that it was made for. */
record FixProposal(CodeAction action, Path path, String textBefore) implements ICompletionProposal, IMarkerResolution2 {
    static DocumentRequest<List<Either<Command, CodeAction>>> request(IRegion region) {
        return (server, text) -> server.getTextDocumentService()
                .codeAction(new CodeActionParams(
                        text.id(),
                        text.lines().range(region.getOffset(), region.getLength()),
                        new CodeActionContext(List.of())));
    }

    static List<FixProposal> all(List<Either<Command, CodeAction>> actions, Path path, Snapshot snapshot) {
        return actions.stream()
                .filter(Either::isRight)
                .map(action -> new FixProposal(action.getRight(), path, snapshot.text()))
                .toList();
    }

    boolean mendsProblem() {
        return CodeActionKind.QuickFix.equals(action.getKind());
    }

    @Override
    public void apply(IDocument document) {
        apply();
    }

    /** A link in a hover calls this from a job. */
    @Override
    public void run(IMarker marker) {
        Ui.later(this::apply);
    }

    private void apply() {
        if (Editors.open(path)
                .filter(editor -> Editors.textOf(editor).get().equals(textBefore))
                .isEmpty()) {
            Ui.showStatus("The file has changed since this fix was offered.");
            return;
        }
        action.getEdit()
                .getChanges()
                .forEach((uri, edits) -> WorkspaceFiles.path(uri)
                        .flatMap(Editors::open)
                        .ifPresent(editor -> TextEdits.apply(editor, edits)));
    }

    @Override
    public String getLabel() {
        return action.getTitle();
    }

    @Override
    public String getDisplayString() {
        return getLabel();
    }

    @Override
    public Image getImage() {
        return Icon.FIX.image();
    }

    @Override
    public @Nullable String getDescription() {
        return null;
    }

    @Override
    public @Nullable String getAdditionalProposalInfo() {
        return null;
    }

    @Override
    public @Nullable Point getSelection(IDocument document) {
        return null;
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
        return null;
    }
}
