package org.mg.dsl.ui.assist;

import static java.util.Objects.requireNonNullElse;

import java.util.Comparator;
import java.util.stream.Stream;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.TextUtilities;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.IContentAssistProcessor;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureHelpParams;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Snapshot;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.syntax.SourceLine;

/** Ctrl+Space, and the signature of the call that is being typed. */
public final class ContentAssist implements IContentAssistProcessor {
    private final DeferredOperation<SignatureHelp> signatures =
            new DeferredOperation<>(ISourceViewer.CONTENTASSIST_CONTEXT_INFORMATION);

    /** The Generic Editor calls this on a thread of its own. */
    @Override
    public ICompletionProposal[] computeCompletionProposals(ITextViewer viewer, int offset) {
        return OpenDocuments.get().find(viewer.getDocument()).stream()
                .flatMap(document -> proposals(document, offset))
                .toArray(ICompletionProposal[]::new);
    }

    @Override
    public IContextInformation @Nullable [] computeContextInformation(ITextViewer viewer, int offset) {
        return signatures
                .answer(
                        viewer,
                        (server, text) -> server.getTextDocumentService()
                                .signatureHelp(new SignatureHelpParams(
                                        text.id(), text.lines().position(offset))))
                .flatMap(SignatureTip::of)
                .map(tip -> new IContextInformation[] {tip})
                .orElse(null);
    }

    @Override
    public char[] getCompletionProposalAutoActivationCharacters() {
        return new char[] {'.'};
    }

    @Override
    public char[] getContextInformationAutoActivationCharacters() {
        return new char[] {'(', ','};
    }

    @Override
    public IContextInformationValidator getContextInformationValidator() {
        return new SignatureTip.Presenter();
    }

    @Override
    public @Nullable String getErrorMessage() {
        return null;
    }

    private static Stream<Proposal> proposals(MgDocument document, int offset) {
        Snapshot asked = document.snapshot();
        String newLine = TextUtilities.getDefaultLineDelimiter(document.text())
                + SourceLine.at(document.text(), offset).indentation();
        var answer = document.ask((server, text) -> server.getTextDocumentService()
                .completion(new CompletionParams(text.id(), text.lines().position(offset))));
        return Answers.ifPrompt(answer).stream()
                .flatMap(items -> items.map(list -> list, CompletionList::getItems).stream())
                .sorted(Comparator.comparing(item -> requireNonNullElse(item.getSortText(), item.getLabel())))
                .map(item -> Proposal.of(item, asked, offset, newLine))
                .filter(proposal -> proposal.matches(asked.text(), offset));
    }
}
