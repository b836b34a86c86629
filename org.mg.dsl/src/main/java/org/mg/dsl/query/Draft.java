package org.mg.dsl.query;

import java.util.List;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/**
 * A statement that is being typed. It seldom parses, so the checker is asked about a text in which it does.
 *
 * @param word what a completion would replace
 * @param before the statement's tokens up to there
 */
record Draft(Analysis analysis, Span word, List<Token> before) {
    static final String PLACEHOLDER = "_cursor_";

    private static final List<String> WITH_BLOCK = List.of("if", "for", "while");

    static Draft at(Analysis analysis, Span word) {
        return new Draft(analysis, word, Brackets.statementBefore(analysis, word.start()));
    }

    boolean startsWith(String keyword) {
        return before.getFirst().is(keyword);
    }

    boolean has(String sign) {
        return Each.any(before, token -> token.is(sign));
    }

    /** Whether the word is among the names and the types that a let or a def starts with. */
    boolean isInHeader() {
        return (startsWith("let") || startsWith("def")) && !has("=");
    }

    /** With the text in the place of the word, and the rest of the statement cut off. */
    Analysis cut(String text) {
        Span rest = new Span(word.file(), word.start(), end());
        return analysis.with(List.of(new Edit(rest, text + ending(before))));
    }

    /** With the text in the place of the word, and the rest of the statement kept. */
    Analysis filled(String text) {
        List<Token> after = analysis.statementTokens(word.start()).stream()
                .filter(token -> token.span().start() >= word.end())
                .toList();
        Span end = new Span(word.file(), end(), end());
        return analysis.with(List.of(new Edit(word, text), new Edit(end, ending(Each.concat(before, after)))));
    }

    private int end() {
        List<Token> statement = analysis.statementTokens(word.start());
        return Math.max(
                word.end(), statement.isEmpty() ? 0 : statement.getLast().span().end());
    }

    /** What these tokens lack to be a statement, and the file to have all its blocks closed. */
    private String ending(List<Token> tokens) {
        SourceFile file = word.file();
        String closers = Brackets.closers(tokens);
        if (file.text()
                .substring(end(), file.lineEnd(file.lineOf(end())))
                .strip()
                .startsWith("{")) {
            return closers;
        }
        int openBlocks = analysis.isBalanced()
                ? 0
                : analysis.tokens().stream()
                        .mapToInt(token -> token.opensBlock() ? 1 : token.closesBlock() ? -1 : 0)
                        .sum();
        String rest = isInHeader() ? " = 0" : Each.any(WITH_BLOCK, this::has) ? " {\n}" : "";
        return closers + rest + "\n}".repeat(Math.max(0, openBlocks));
    }
}
