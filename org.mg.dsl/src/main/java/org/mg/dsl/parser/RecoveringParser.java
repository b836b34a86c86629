package org.mg.dsl.parser;

import java.util.Optional;
import java.util.Set;
import org.antlr.runtime.BitSet;
import org.antlr.runtime.IntStream;
import org.antlr.runtime.MismatchedTokenException;
import org.antlr.runtime.RecognitionException;
import org.eclipse.emf.ecore.EObject;
import org.eclipse.xtext.AbstractRule;
import org.eclipse.xtext.GrammarUtil;
import org.eclipse.xtext.RuleCall;
import org.eclipse.xtext.parser.antlr.XtextTokenStream;
import org.mg.dsl.parser.antlr.internal.InternalMgParser;
import org.mg.dsl.services.MgGrammarAccess;

/** The generated parser, recovering from an error by skipping to the end of the line instead of by guessing. */
final class RecoveringParser extends InternalMgParser {
    private static final Set<String> RESUME_AT = Set.of(Lexeme.END, "{");

    private final Tokens tokens;

    RecoveringParser(XtextTokenStream stream, MgGrammarAccess grammar) {
        super(stream, grammar);
        this.tokens = (Tokens) stream.getTokenSource();
    }

    @Override
    protected Object recoverFromMismatchedToken(IntStream stream, int wanted, BitSet follow)
            throws RecognitionException {
        throw new MismatchedTokenException(wanted, stream);
    }

    @Override
    public void recover(IntStream stream, RecognitionException failure) {
        Optional<String> wanted = failure instanceof MismatchedTokenException mismatch
                ? Optional.of(Tokens.kind(mismatch.expecting))
                : Optional.empty();
        Lexeme found = Tokens.lexeme(failure.token);
        Lexeme before = Tokens.lexeme(input.LT(-1));
        tokens.errors().add(found, SyntaxMessages.unexpected(tokens.file(), currentRule(), wanted, found, before));
        while (!RESUME_AT.contains(Tokens.kind(input.LA(1)))) {
            input.consume();
        }
    }

    private String currentRule() {
        EObject element = getCurrentNode().getGrammarElement();
        AbstractRule rule = element instanceof RuleCall call ? call.getRule() : GrammarUtil.containingRule(element);
        return rule.getName();
    }
}
