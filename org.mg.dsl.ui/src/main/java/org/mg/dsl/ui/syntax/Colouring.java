package org.mg.dsl.ui.syntax;

import java.util.ArrayList;
import org.eclipse.core.runtime.IConfigurationElement;
import org.eclipse.core.runtime.IExecutableExtension;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.ITypedRegion;
import org.eclipse.jface.text.TextPresentation;
import org.eclipse.jface.text.presentation.PresentationReconciler;
import org.eclipse.jface.text.rules.DefaultDamagerRepairer;
import org.eclipse.jface.text.rules.RuleBasedScanner;
import org.eclipse.swt.custom.StyleRange;

/** Colours an editor's text by the {@link Lexicon} that {@code plugin.xml} names after the class. */
public final class Colouring extends PresentationReconciler implements IExecutableExtension {
    @Override
    public void setInitializationData(IConfigurationElement element, String property, Object lexicon) {
        var lines = new LineColourer(Lexicon.valueOf((String) lexicon));
        setDamager(lines, IDocument.DEFAULT_CONTENT_TYPE);
        setRepairer(lines, IDocument.DEFAULT_CONTENT_TYPE);
    }

    @Override
    public void install(ITextViewer viewer) {
        super.install(viewer);
        Style.watch(viewer.getTextWidget(), viewer::invalidateTextPresentation);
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
