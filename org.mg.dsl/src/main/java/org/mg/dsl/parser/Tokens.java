package org.mg.dsl.parser;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.antlr.runtime.CharStream;
import org.antlr.runtime.CommonToken;
import org.antlr.runtime.Token;
import org.antlr.runtime.TokenSource;
import org.mg.dsl.parser.antlr.internal.InternalMgParser;
import org.mg.dsl.source.SourceFile;

/** The scanner's tokens in the form that the generated parser reads. A token's line is its statement's number. */
final class Tokens implements TokenSource {
    private static final List<String> KINDS = Stream.of(InternalMgParser.tokenNames)
            .map(name -> name.replaceFirst("^RULE_|^'(.*)'$", "$1"))
            .toList();
    private static final Map<String, Integer> TYPES = new HashMap<>();

    static {
        for (int type = 0; type < KINDS.size(); type++) {
            TYPES.put(KINDS.get(type), type);
        }
    }

    private final SourceFile file;
    private final SyntaxErrors errors = new SyntaxErrors();
    private final Deque<Token> tokens = new ArrayDeque<>();

    Tokens(SourceFile file, CharStream characters) {
        this.file = file;
        Scanner.scan(file, errors, lexeme -> {
            int type = requireNonNull(TYPES.get(lexeme.kind()));
            Token token = new CommonToken(characters, type, Token.DEFAULT_CHANNEL, lexeme.start(), lexeme.end() - 1);
            token.setLine(lexeme.statement());
            tokens.add(token);
        });
    }

    static String kind(int type) {
        return type == Token.EOF ? Lexeme.END : KINDS.get(type);
    }

    static Lexeme lexeme(Token token) {
        CommonToken common = (CommonToken) token;
        return new Lexeme(kind(token.getType()), common.getStartIndex(), common.getStopIndex() + 1, token.getLine());
    }

    SourceFile file() {
        return file;
    }

    SyntaxErrors errors() {
        return errors;
    }

    /** Not {@code Token.EOF_TOKEN}: Spark puts ANTLR 3.5 first on the class path, which lacks it. */
    @Override
    public Token nextToken() {
        return tokens.isEmpty() ? new CommonToken(Token.EOF) : tokens.remove();
    }

    @Override
    public String getSourceName() {
        return file.name();
    }
}
