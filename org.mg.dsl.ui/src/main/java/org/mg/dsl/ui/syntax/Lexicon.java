package org.mg.dsl.ui.syntax;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The tokens to colour in each kind of text. No token spans lines, so a line can be coloured by itself. */
@SuppressWarnings("ImmutableEnumChecker") // Pattern and the list of rules are both immutable.
public enum Lexicon {
    /** Only let, def and print are reserved; the other keywords are known by their place. */
    SOURCE(
            rule(Style.COMMENT, "#.*"),
            rule(Style.STRING, FormattedStrings.WHOLE + "|" + Patterns.STRING),
            rule(Style.KEYWORD, "\\b(?:let|def|print)\\b|\\btensor(?=\\s*\\[)|\\bin\\s+range\\b"),
            rule(Style.KEYWORD, "^[ \\t]*+(?:" + Patterns.STARTER + ")|(?<=\\}[ \\t]{0,9})else\\b(?:\\s+if\\b)?"),
            rule(Style.KEYWORD, "(?<![\\w.])(?:and|or|not)(?=\\s++" + Patterns.OPERAND + ")|(?<=[)\\]] )(?:and|or)\\b"),
            rule(Style.NUMBER, "(?<=[\\dx?])(?<=[\\d?]x)\\d+|" + Patterns.NUMBER)),
    /** Source in a hover or in the manual, where no server says which names are functions. */
    QUOTED(Stream.concat(
                    SOURCE.rules.stream(),
                    Stream.of(
                            rule(Style.FUNCTION, "\\b[\\p{L}_]\\w*(?=\\()"),
                            rule(Style.PARAMETER, "\\b[\\p{L}_]\\w*(?=: )")))
            .toArray(Rule[]::new)),
    LLVM(
            rule(Style.COMMENT, ";.*"),
            rule(Style.STRING, Patterns.STRING),
            rule(Style.FUNCTION, "@(?:[\\w.$-]+|" + Patterns.STRING + ")|" + Patterns.LABEL),
            rule(Style.PARAMETER, "%[\\w.$-]+"),
            rule(Style.DIMENSION, "\\b(?:i\\d+|double|float|ptr|void|label)\\b"),
            rule(Style.KEYWORD, "^(?:define|declare|attributes|target)\\b|^ +[a-z]+|(?<== )[a-z]+"),
            rule(Style.NUMBER, Patterns.NUMBER)),
    /** PTX, and the CPU's assembly. */
    ASSEMBLY(
            rule(Style.COMMENT, "(?://|# ).*"),
            rule(Style.STRING, Patterns.STRING),
            rule(Style.FUNCTION, Patterns.LABEL + "|(?<![\\w])(?:\\$L|\\.LBB)\\w+"),
            rule(Style.PARAMETER, "%[\\w.]+"),
            rule(Style.DIMENSION, "(?<!\\w)\\.[a-z]\\w*"),
            rule(Style.KEYWORD, "^\\s+[a-z][\\w.]*"),
            rule(Style.NUMBER, Patterns.NUMBER)),
    /** The stages between the source and LLVM. */
    IR(
            rule(Style.COMMENT, "//.*"),
            rule(Style.STRING, Patterns.STRING),
            rule(Style.FUNCTION, "@[\\w.]+"),
            rule(Style.PARAMETER, "%[\\w.#]+"),
            rule(Style.DIMENSION, "\\b(?:tensor|memref|buffer|vector)<[^>]*>|\\b(?:f64|f32|i\\d+|index)\\b"),
            rule(Style.KEYWORD, "^\\s*[a-z][\\w.]*|(?<== )[a-z][\\w.]*"),
            rule(Style.NUMBER, Patterns.NUMBER));

    private final Pattern tokens;
    private final List<Rule> rules;

    /** The pattern has no capturing groups. */
    private record Rule(Style style, String pattern) {}

    private static final class Patterns {
        static final String STRING = "\"[^\"\\r\\n]*\"?";
        static final String OPERAND = "(?!(?:and|or|in)\\s)(?:[\\w(\\[\"]|[-.{][^\\s])";

        /** On a line that continues a statement, such a word is a name, and no operand follows it. */
        static final String STARTER = "(?:if|while|assert|return)\\b(?=\\s*+[-(\\[{]|\\s++" + OPERAND + ")"
                + "|(?:precision|import|save|plot|scatter|image|for|type|param|test)\\b(?=\\s*+[\\w\"])|(?:break|continue)(?=\\s*(?:#|$))";

        static final String LABEL = "^[\\w.$-]+:";

        /**
         * A digit after a letter is part of a name. A lookbehind sees only half of a surrogate pair, so surrogates
         * count as letters.
         */
        static final String NUMBER =
                "(?<![\\w\\p{Cs}])(?:0[xdf]\\p{XDigit}{8,}|(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][+-]?\\d+)?)";
    }

    Lexicon(Rule... rules) {
        String anyRule = Stream.of(rules).map(Rule::pattern).collect(joining(")|(", "(", ")"));
        tokens = Pattern.compile(anyRule, Pattern.UNICODE_CHARACTER_CLASS | Pattern.UNIX_LINES);
        this.rules = List.of(rules);
    }

    public List<StyledSpan> spans(String line, int lineOffset) {
        return tokens.matcher(line)
                .results()
                .flatMap(token -> this == SOURCE && token.group().startsWith("f\"")
                        ? FormattedStrings.spans(token.group(), lineOffset + token.start(), this::spans).stream()
                        : Stream.of(new StyledSpan(
                                lineOffset + token.start(), token.group().length(), styleOf(token))))
                .toList();
    }

    private Style styleOf(MatchResult token) {
        int rule = 0;
        while (token.start(rule + 1) < 0) {
            rule++;
        }
        return rules.get(rule).style;
    }

    private static Rule rule(Style style, String pattern) {
        return new Rule(style, pattern);
    }
}
