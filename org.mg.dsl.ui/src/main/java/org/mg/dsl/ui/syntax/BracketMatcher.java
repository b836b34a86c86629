package org.mg.dsl.ui.syntax;

import org.eclipse.core.filebuffers.IDocumentSetupParticipant;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IDocumentExtension3;
import org.eclipse.jface.text.rules.EndOfLineRule;
import org.eclipse.jface.text.rules.FastPartitioner;
import org.eclipse.jface.text.rules.IPredicateRule;
import org.eclipse.jface.text.rules.RuleBasedPartitionScanner;
import org.eclipse.jface.text.rules.SingleLineRule;
import org.eclipse.jface.text.rules.Token;
import org.eclipse.jface.text.source.DefaultCharacterPairMatcher;
import org.mg.dsl.ui.MgPlugin;

/** Matches brackets, other than those in strings and comments. */
public final class BracketMatcher extends DefaultCharacterPairMatcher {
    private static final String PARTITIONING = MgPlugin.ID + ".partitioning";
    private static final String PROSE = MgPlugin.ID + ".prose";

    public BracketMatcher() {
        super("()[]{}".toCharArray(), PARTITIONING, true);
    }

    /** Marks the strings and comments of each source file as it is loaded. */
    public static final class Partitioning implements IDocumentSetupParticipant {
        @Override
        public void setup(IDocument document) {
            var prose = new Token(PROSE);
            var scanner = new RuleBasedPartitionScanner();
            scanner.setPredicateRules(new IPredicateRule[] {
                new EndOfLineRule("#", prose), new SingleLineRule("\"", "\"", prose, (char) 0, true)
            });
            var partitioner = new FastPartitioner(scanner, new String[] {PROSE});
            partitioner.connect(document);
            ((IDocumentExtension3) document).setDocumentPartitioner(PARTITIONING, partitioner);
        }
    }
}
