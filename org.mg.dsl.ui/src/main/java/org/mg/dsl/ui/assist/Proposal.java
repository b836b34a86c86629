package org.mg.dsl.ui.assist;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.util.function.Function;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.DocumentEvent;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IInformationControlCreator;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.contentassist.ICompletionProposal;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension2;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension3;
import org.eclipse.jface.text.contentassist.ICompletionProposalExtension6;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.viewers.StyledString;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.InsertTextFormat;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.Point;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Icon;
import org.mg.dsl.ui.documents.Snapshot;
import org.mg.dsl.ui.syntax.SourceLine;

/**
 * One completion. It replaces the text from {@code start} to the caret, and {@code overhang} characters after the
 * caret. The caret moves while the user types on with the list open.
 */
record Proposal(CompletionItem item, Snippet replacement, int start, int overhang)
        implements ICompletionProposal,
                ICompletionProposalExtension2,
                ICompletionProposalExtension3,
                ICompletionProposalExtension6 {

    static Proposal of(CompletionItem item, Snapshot text, int caret, String newLine) {
        TextEdit edit = item.getTextEdit().getLeft();
        IRegion replaced = text.lines().region(edit.getRange());
        int overhang = Math.max(0, replaced.getOffset() + replaced.getLength() - caret);
        Snippet replacement = item.getInsertTextFormat() == InsertTextFormat.Snippet
                ? Snippet.parse(edit.getNewText(), newLine)
                : Snippet.plain(edit.getNewText());
        return new Proposal(item, replacement, replaced.getOffset(), overhang);
    }

    boolean matches(String text, int caret) {
        String name = requireNonNullElse(item.getFilterText(), item.getLabel());
        return caret >= start && name.regionMatches(true, 0, text, start, caret - start);
    }

    @Override
    public boolean validate(IDocument document, int offset, DocumentEvent event) {
        SourceLine line = SourceLine.at(document, offset);
        return new Proposal(item, replacement, start - line.offset(), overhang)
                .matches(line.text(), offset - line.offset());
    }

    @Override
    public void apply(ITextViewer viewer, char trigger, int stateMask, int offset) {
        try {
            replacement.insert(viewer, start, offset - start + overhang);
        } catch (BadLocationException e) {
            throw new IllegalStateException("the proposal was validated against this text", e);
        }
    }

    @Override
    public void apply(IDocument document) {
        throw new UnsupportedOperationException("JFace calls the overload that has the caret");
    }

    @Override
    public Point getSelection(IDocument document) {
        return replacement.selection(start);
    }

    @Override
    public StyledString getStyledDisplayString() {
        String name = item.getLabel();
        String detail = requireNonNullElse(item.getDetail(), "");
        String rest = detail.startsWith(name + "(") ? detail.substring(name.length()) : "  " + detail;
        return new StyledString(name).append(rest.stripTrailing(), StyledString.QUALIFIER_STYLER);
    }

    @Override
    public String getDisplayString() {
        return getStyledDisplayString().getString();
    }

    @Override
    public @Nullable String getAdditionalProposalInfo() {
        return item.getDocumentation() == null
                ? null
                : item.getDocumentation().map(text -> text, MarkupContent::getValue);
    }

    @Override
    public Image getImage() {
        Icon icon = switch (requireNonNullElse(item.getKind(), CompletionItemKind.Variable)) {
            case Function -> Icon.FUNCTION;
            case TypeParameter, Struct -> Icon.DIMENSION;
            case Keyword, Snippet -> Icon.KEYWORD;
            case File, Folder -> Icon.FILE;
            default -> Icon.VALUE;
        };
        return icon.image();
    }

    @Override
    public IInformationControlCreator getInformationControlCreator() {
        return MarkdownControl::new;
    }

    @Override
    public CharSequence getPrefixCompletionText(IDocument document, int offset) {
        return item.getLabel();
    }

    @Override
    public int getPrefixCompletionStart(IDocument document, int offset) {
        return start;
    }

    @Override
    public @Nullable IContextInformation getContextInformation() {
        return null;
    }

    @Override
    public void selected(ITextViewer viewer, boolean smartToggle) {}

    @Override
    public void unselected(ITextViewer viewer) {}
}
