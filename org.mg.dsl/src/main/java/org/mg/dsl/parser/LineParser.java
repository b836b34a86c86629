package org.mg.dsl.parser;

import java.nio.file.Path;
import org.antlr.runtime.ANTLRStringStream;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.TokenSource;
import org.eclipse.xtext.parser.IParseResult;
import org.eclipse.xtext.parser.antlr.XtextTokenStream;
import org.mg.dsl.model.Program;
import org.mg.dsl.parser.antlr.MgParser;
import org.mg.dsl.parser.antlr.internal.InternalMgParser;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.syntax.SyntaxTree;
import org.mg.dsl.util.DeepStack;

/** Xtext's parser with our scanner in front of it. */
public class LineParser extends MgParser {
    /** A parse as Xtext wants it, and as the checker does. */
    public record Parse(IParseResult model, SyntaxTree tree) {}

    /** The text of a known file, which remembers the tokens made of it. */
    private static final class Input extends ANTLRStringStream {
        private final Tokens tokens;

        Input(SourceFile file) {
            super(file.text());
            this.tokens = new Tokens(file, this);
        }
    }

    public Parse parse(SourceFile file) {
        return DeepStack.call(() -> {
            Input input = new Input(file);
            IParseResult model = doParse(getDefaultRuleName(), input, createNodeModelBuilder(), 0);
            return new Parse(
                    model, TreeBuilder.build(file, (Program) model.getRootASTElement(), input.tokens.errors()));
        });
    }

    @Override
    protected TokenSource createLexer(CharStream stream) {
        return stream instanceof Input input
                ? input.tokens
                : new Tokens(SourceFile.of(Path.of(""), stream.substring(0, stream.size() - 1)), stream);
    }

    @Override
    protected InternalMgParser createParser(XtextTokenStream stream) {
        return new RecoveringParser(stream, getGrammarAccess());
    }

    /** Xtext would relex a fragment on its own, without the state that the scanner has there. */
    @Override
    protected boolean isReparseSupported() {
        return false;
    }
}
