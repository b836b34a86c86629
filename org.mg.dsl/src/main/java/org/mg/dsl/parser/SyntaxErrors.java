package org.mg.dsl.parser;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;

/** Keeps the first error of each statement; whatever comes after it there only follows from it. */
final class SyntaxErrors {
    private record Noticed(int offset, Diagnostic error) {}

    private final Map<Integer, Noticed> byStatement = new TreeMap<>();
    /** By the offset at which each statement starts. */
    private final NavigableMap<Integer, Integer> statements = new TreeMap<>();

    private boolean stopped;
    private boolean unclosed;

    void statementStarts(int statement, int offset) {
        statements.put(offset, statement);
    }

    /** Whether the statement there has an error. For a def or a loop, that is its first line alone. */
    boolean isBroken(int offset) {
        return !byStatement.isEmpty()
                && byStatement.containsKey(
                        requireNonNull(statements.floorEntry(offset)).getValue());
    }

    void add(int statement, Diagnostic error) {
        add(statement, new Noticed(error.span().start(), error));
    }

    /** For an error that may show elsewhere than at the token that revealed it. */
    void add(Lexeme revealedBy, Diagnostic error) {
        add(revealedBy.statement(), new Noticed(revealedBy.start(), error));
    }

    private void add(int statement, Noticed noticed) {
        if (!stopped) {
            byStatement.merge(statement, noticed, (old, fresh) -> fresh.offset < old.offset ? fresh : old);
        }
    }

    void addUnclosed(int statement, Span brace) {
        unclosed = true;
        add(statement, new Diagnostic(Problem.SYNTAX, brace, "this '{' has no closing '}'"));
    }

    int count() {
        return byStatement.size();
    }

    boolean isBalanced() {
        return !stopped && !unclosed;
    }

    /** Ignores whatever is reported from now on. */
    void stop() {
        stopped = true;
    }

    boolean isStopped() {
        return stopped;
    }

    List<Diagnostic> all() {
        return byStatement.values().stream().map(Noticed::error).toList();
    }
}
