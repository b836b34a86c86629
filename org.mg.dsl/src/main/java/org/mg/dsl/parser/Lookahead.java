package org.mg.dsl.parser;

import java.util.regex.Pattern;

/** The scanner's looks at the text ahead, where a word or a brace can mean two things. */
record Lookahead(String text) {
    private static final String NAME = "[\\p{L}_][\\p{L}\\w]*+";
    private static final String CONNECTIVE = "(and|or)(?![\\p{L}\\w])";

    /** A line that starts like this cannot continue the one before, whatever brackets are open. */
    private static final Pattern STATEMENT = Pattern.compile(
            "(let|def|print)(?![\\p{L}\\w])|(save|import|plot|scatter|image)[ \\t]*f?\"|for[ \\t]+\\S+[ \\t]+in[ \\t]+range[ \\t]*\\("
                    + "|(if|while)[ \\t(][^:\\r\\n]{0,200}\\{[ \\t]*[\\r\\n]");

    private static final Pattern RETURN = Pattern.compile("(return|assert)[ \\t]+(?!" + CONNECTIVE + ")[\\p{L}\\w]");
    private static final Pattern FIELD = Pattern.compile("\\.\\.\\.|\"|" + NAME + "[ \\t]*[:,}]");

    /** What starts an operand, and cannot follow one. */
    private static final Pattern PLAIN_OPERAND =
            Pattern.compile("(?!" + CONNECTIVE + ")([\\p{L}\\w]|\\.\\d|\\{[ \\t]*(" + FIELD + "))");

    /** Whether the line that starts here ends the statement before it, although that has a bracket open. */
    boolean startsStatement(int offset, boolean inRecord) {
        return matches(STATEMENT, offset) || (inRecord ? matches(RETURN, offset) : text.charAt(offset) == '}');
    }

    boolean startsField(int offset) {
        return matches(FIELD, Characters.layout(text, offset));
    }

    boolean startsPlainOperand(int offset) {
        return matches(PLAIN_OPERAND, Characters.blanks(text, offset));
    }

    private boolean matches(Pattern pattern, int offset) {
        return pattern.matcher(text).region(offset, text.length()).lookingAt();
    }
}
