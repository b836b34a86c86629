package org.mg.dsl.ui.assist;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.contentassist.IContextInformation;
import org.eclipse.jface.text.contentassist.IContextInformationPresenter;
import org.eclipse.jface.text.contentassist.IContextInformationValidator;
import org.eclipse.jface.text.source.ISourceViewer;
import org.eclipse.lsp4j.ParameterInformation;
import org.eclipse.lsp4j.SignatureHelp;
import org.eclipse.lsp4j.SignatureInformation;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.graphics.Image;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.syntax.SourceLine;

/** A function's signature, with the place in it of the parameter that is being typed. */
record SignatureTip(String signature, IRegion parameter) implements IContextInformation {
    static Optional<SignatureTip> of(SignatureHelp help) {
        int active = requireNonNullElse(help.getActiveSignature(), 0);
        return help.getSignatures().stream().skip(active).findFirst().map(signature -> {
            int index = requireNonNullElse(
                    signature.getActiveParameter(), requireNonNullElse(help.getActiveParameter(), 0));
            return new SignatureTip(signature.getLabel(), placeOf(signature, index));
        });
    }

    private static IRegion placeOf(SignatureInformation signature, int index) {
        List<ParameterInformation> parameters = requireNonNullElse(signature.getParameters(), List.of());
        if (index >= parameters.size()) {
            return new Region(0, 0);
        }
        var offsets = parameters.get(index).getLabel().getRight();
        return new Region(offsets.getFirst(), offsets.getSecond() - offsets.getFirst());
    }

    @Override
    public String getInformationDisplayString() {
        return signature;
    }

    @Override
    public String getContextDisplayString() {
        return signature;
    }

    @Override
    public @Nullable Image getImage() {
        return null;
    }

    /** Shows a tip until the caret leaves its argument, and then asks for the tip of the next one. */
    static final class Presenter implements IContextInformationValidator, IContextInformationPresenter {
        private static final Pattern ARGUMENT_END = Pattern.compile("[,)]");

        private @Nullable ITextViewer viewer;
        private IRegion parameter = new Region(0, 0);
        private int start;

        @Override
        public void install(IContextInformation tip, ITextViewer target, int offset) {
            viewer = target;
            parameter = ((SignatureTip) tip).parameter();
            start = offset;
        }

        @Override
        public boolean isContextInformationValid(int offset) {
            ITextViewer shown = requireNonNull(viewer);
            SourceLine line = SourceLine.at(shown.getDocument(), offset);
            if (offset < start || start < line.offset()) {
                return false;
            }
            boolean argumentEnded = ARGUMENT_END
                    .matcher(line.before(offset).substring(start - line.offset()))
                    .find();
            if (argumentEnded) {
                Ui.later(() ->
                        shown.getTextOperationTarget().doOperation(ISourceViewer.CONTENTASSIST_CONTEXT_INFORMATION));
            }
            return !argumentEnded;
        }

        @Override
        public boolean updatePresentation(int offset, TextPresentation presentation) {
            presentation.clear();
            presentation.addStyleRange(
                    new StyleRange(parameter.getOffset(), parameter.getLength(), null, null, SWT.BOLD));
            return true;
        }
    }
}
