package org.mg.dsl.ui.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.jface.text.rules.DefaultDamagerRepairer;
import org.eclipse.jface.text.rules.RuleBasedScanner;
import org.eclipse.swt.custom.StyleRange;
import org.jspecify.annotations.Nullable;

/** Colours an editor's text by the {@link Lexicon} that {@code plugin.xml} names after the class. */
public final class Colouring extends PresentationReconciler implements IExecutableExtension {
    /** Up to this many lines are coloured whole, which the minimap and printing need. */
    private static final int SHORT_FILE = 1000;

    private @Nullable NearSight sight;

    @Override
    public void setInitializationData(IConfigurationElement element, String property, Object lexicon) {
        var lines = new LineColourer(Lexicon.valueOf((String) lexicon));
        setDamager(lines, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(lines, IDocument.DEFAULT_CONTENT_TYPE);
    }

    @Override
    public void install(ITextViewer viewer) {
        sight = new NearSight(viewer, () -> {
            if (isLong(viewer.getDocument())) {
                viewer.invalidateTextPresentation();
            }
        });
        super.install(viewer);
        Style.watch(viewer.getTextWidget(), viewer::invalidateTextPresentation);
    }

    @Override
    public void uninstall() {
        requireNonNull(sight).dispose();
        super.uninstall();
    }

    @Override
    protected @Nullable TextPresentation createPresentation(IRegion damage, IDocument document) {
        if (!isLong(document)) {
            return super.createPresentation(damage, document);
        }
        NearSight.LineRange lines = requireNonNull(sight).lines();
        int start = Math.max(damage.getOffset(), startOf(lines.first(), document));
        int end = Math.min(damage.getOffset() + damage.getLength(), startOf(lines.end(), document));
        return start < end ? super.createPresentation(new Region(start, end - start), document) : null;
    }

    private static boolean isLong(@Nullable IDocument document) {
        return document != null && document.getNumberOfLines() > SHORT_FILE;
    }

    private static int startOf(int line, IDocument document) {
        try {
            return document.getLineOffset(line);
        } catch (BadLocationException pastTheEnd) {
            return document.getLength();
        }
    }

    /** The superclass widens each change to whole lines. */
    private static final class LineColourer extends DefaultDamagerRepairer {
        private final Lexicon lexicon;

        LineColourer(Lexicon lexicon) {
            super(new RuleBasedScanner());
            this.lexicon = lexicon;
        }

        @Override
        public void createPresentation(TextPresentation presentation, ITypedRegion damage) {
            int start = damage.getOffset();
            int end = start + damage.getLength();
            var spans = new ArrayList<StyledSpan>();
            for (SourceLine line : SourceLine.between(fDocument, start, end)) {
                spans.addAll(lexicon.spans(line.text(), line.offset()));
            }
            presentation.setDefaultStyleRange(new StyleRange(start, end - start, null, null));
            for (StyleRange range : StyledSpan.toStyleRanges(spans)) {
                if (range.start < end && range.start + range.length > start) {
                    presentation.addStyleRange(range);
                }
            }
        }
    }
}
