package org.mg.dsl.query;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** The words that a statement can start with. */
final class Keywords {
    private Keywords() {}

    static List<String> at(Analysis analysis, int offset) {
        List<Token> blocks = enclosingBlocks(analysis, offset);
        Predicate<String> isIn = keyword -> Each.any(blocks, header -> header.is(keyword));
        List<String> words =
                new ArrayList<>(List.of("let", "if", "for", "while", "print", "assert", "plot", "scatter", "image"));
        if (isIn.test("for") || isIn.test("while")) {
            Collections.addAll(words, "break", "continue");
        }
        if (isIn.test("def")) {
            words.add("return");
        } else if (!isIn.test("test")) {
            words.add("save");
        }
        if (blocks.isEmpty()) {
            Collections.addAll(words, "def", "type", "param", "test", "import");
        }
        if (analysis.tree().statements().stream()
                .limit(1)
                .allMatch(first -> first.span().start() >= offset)) {
            words.add("precision");
        }
        return words;
    }

    /** For each, the first token of its first line. A block need not be closed yet. */
    private static List<Token> enclosingBlocks(Analysis analysis, int offset) {
        List<Token> blocks = new ArrayList<>();
        for (Token token :
                Span.startingIn(analysis.tokensNear(offset), Token::span, new Span(analysis.file(), 0, offset))) {
            if (token.opensBlock()) {
                blocks.add(token);
            } else if (token.closesBlock() && !blocks.isEmpty()) {
                blocks.removeLast();
            }
        }
        return Each.map(
                blocks,
                brace -> analysis.statementTokens(brace.span().start()).stream()
                        .findFirst()
                        .orElse(brace));
    }
}
