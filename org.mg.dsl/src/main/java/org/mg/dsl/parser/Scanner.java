package org.mg.dsl.parser;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/**
 * Splits text into tokens. Whatever the text, the parser can rely on this much: a statement starts with a keyword,
 * a brace or STRAY, it ends with END, and braces balance.
 */
final class Scanner {
    static final Set<String> RESERVED = Set.of("let", "def", "print");
    private static final Set<String> WITH_BLOCK = Set.of("def", "test", "if", "for", "while");
    private static final Set<String> STARTERS = Sets.union(
                    WITH_BLOCK,
                    Set.of(
                            "precision",
                            "import",
                            "type",
                            "param",
                            "let",
                            "print",
                            "plot",
                            "scatter",
                            "image",
                            "save",
                            "assert",
                            "break",
                            "continue",
                            "return"))
            .immutableCopy();

    /** By their first character, the longest first. */
    private static final ListMultimap<Character, String> SIGNS = Multimaps.index(
            List.of(
                    "...", "=>", ".", "**", "//", "<=", ">=", "==", "!=", "->", "(", ")", "[", "]", ",", "=", "+", "-",
                    "*", "/", "@", "%", "<", ">", ":", "?"),
            sign -> sign.charAt(0));

    /** A file of data would otherwise cost a diagnostic for each of its lines. */
    private static final int MAX_ERRORS = 10_000;

    /** The parts of a statement in which some names are keywords. */
    private enum Place {
        START,
        BINDINGS,
        RESULTS,
        NAMED_TYPE,
        LOOP_HEADER,
        EXPRESSION
    }

    private final SourceFile file;
    private final String text;
    private final Lookahead ahead;
    private final SyntaxErrors errors;
    private final Consumer<Lexeme> out;
    private final Deque<Lexeme> openBlocks = new ArrayDeque<>();
    private Nesting nesting = new Nesting();
    private Place place = Place.START;
    private boolean inType;
    private boolean awaitsBlock;
    private String previous = Lexeme.END;
    private int position;
    private int statement;

    private Scanner(SourceFile file, SyntaxErrors errors, Consumer<Lexeme> out) {
        this.file = file;
        this.text = file.text();
        this.ahead = new Lookahead(text);
        this.errors = errors;
        this.out = out;
    }

    static void scan(SourceFile file, SyntaxErrors errors, Consumer<Lexeme> out) {
        Scanner scanner = new Scanner(file, errors, out);
        errors.statementStarts(0, 0);
        while (scanner.position < scanner.text.length()) {
            scanner.next();
        }
        scanner.endStatement(scanner.position);
        scanner.closeBlocks();
    }

    private void next() {
        char c = text.charAt(position);
        if (Characters.isBlank(c) || (c == '\uFEFF' && position == 0)) {
            emit(Lexeme.BLANK, Characters.blanks(text, position + 1));
        } else if (c == '#') {
            emit(Lexeme.COMMENT, Characters.restOfLine(text, position));
        } else if (Characters.isLineBreak(c)) {
            lineBreak();
        } else if (nesting.depth() + openBlocks.size() > Nesting.LIMIT) {
            giveUp("nesting is deeper than the limit of " + Nesting.LIMIT + " levels");
        } else if (place == Place.START && errors.count() >= MAX_ERRORS) {
            giveUp("after 10,000 syntax errors, the rest is skipped; is this file a program?");
        } else if ((c == ':' || c == '}') && nesting.isDirectlyIn(Lexeme.TEXT_START)) {
            textPiece(Lexeme.TEXT_MIDDLE, Lexeme.TEXT_END);
        } else if (c == '{' && opensRecord()) {
            emit(Lexeme.RECORD_START, position + 1);
        } else if (c == '{') {
            openBlock();
        } else if (c == '}' && (nesting.isIn(Lexeme.RECORD_START) || nesting.isIn(Lexeme.TEXT_START))) {
            emit(Lexeme.RECORD_END, position + 1);
        } else if (c == '}' && !openBlocks.isEmpty()) {
            closeBlock();
        } else if (place == Place.START) {
            startStatement();
        } else {
            token(c);
        }
    }

    private void lineBreak() {
        int next = nesting.inBrackets() && !nesting.isIn(Lexeme.TEXT_START)
                ? Characters.layout(text, position)
                : text.length();
        if (next < text.length() && !ahead.startsStatement(next, nesting.isIn(Lexeme.RECORD_START))) {
            emit(Lexeme.BLANK, next);
        } else if (place == Place.START) {
            emit(Lexeme.BLANK, Characters.layout(text, position));
            errors.statementStarts(++statement, position);
        } else {
            endStatement(position + 1);
            errors.statementStarts(++statement, position);
        }
    }

    private void startStatement() {
        String word = wordAt(position);
        if (word.equals("def") && file.columnOf(position) == 0) {
            closeBlocks();
        }
        place = switch (word) {
            case "let", "def", "param" -> Place.BINDINGS;
            case "type" -> Place.NAMED_TYPE;
            case "for" -> Place.LOOP_HEADER;
            default -> Place.EXPRESSION;
        };
        if (STARTERS.contains(word)
                && (RESERVED.contains(word) || !SyntaxMessages.looksLikeAssignment(span(position, position)))) {
            awaitsBlock = WITH_BLOCK.contains(word);
            emit(word, position + word.length());
            return;
        }
        char c = text.charAt(position);
        boolean known = !word.isEmpty() || c == '}' || c == '"' || signHere().isPresent();
        Span start = span(position, word.isEmpty() ? text.offsetByCodePoints(position, 1) : position + word.length());
        report(known ? SyntaxMessages.noStatement(start) : SyntaxMessages.unexpectedCharacter(start));
        emit(Lexeme.STRAY, start.end());
    }

    private void token(char c) {
        int numberEnd = Characters.number(text, position);
        if (numberEnd > position) {
            emit(Lexeme.NUMBER, numberEnd);
        } else if (inType && c == 'x' && Lexeme.endsOperand(previous) && !Characters.startsName(text, position + 1)) {
            emit("x", position + 1);
        } else if (text.startsWith("f\"", position)) {
            textPiece(Lexeme.TEXT_START, Lexeme.TEXT_WHOLE);
        } else if (Characters.startsName(text, position)) {
            String word = wordAt(position);
            emit(isKeyword(word) ? word : Lexeme.ID, position + word.length());
        } else if (c == '"') {
            quoted();
        } else {
            signHere().ifPresentOrElse(this::sign, () -> {
                Span character = span(position, text.offsetByCodePoints(position, 1));
                report(SyntaxMessages.unexpectedCharacter(character));
                emit(Lexeme.INVALID, character.end());
            });
        }
    }

    private boolean isKeyword(String word) {
        return switch (word) {
            case "tensor" -> expectsType();
            case "else" -> previous.equals("}");
            case "if" -> previous.equals("else");
            case "and", "or" -> place == Place.EXPRESSION && Lexeme.endsOperand(previous);
            // Before a bracket or a minus it may be a name, which only the checker can tell.
            case "not" ->
                place == Place.EXPRESSION
                        && !previous.equals(".")
                        && ahead.startsPlainOperand(position + word.length());
            case "in" -> place == Place.LOOP_HEADER && previous.equals(Lexeme.ID);
            case "range" -> previous.equals("in");
            default -> RESERVED.contains(word);
        };
    }

    private boolean expectsType() {
        return switch (place) {
            case BINDINGS -> previous.equals(":");
            case RESULTS -> previous.equals(":") || !nesting.inBrackets();
            case NAMED_TYPE -> previous.equals(":") || previous.equals("=");
            case START, LOOP_HEADER, EXPRESSION -> false;
        };
    }

    /** A header that is cut short, or that ends in a comma, is still followed by its block. */
    private boolean opensRecord() {
        boolean expectsTerm = place != Place.START && !Lexeme.endsOperand(previous) && !previous.equals("else");
        return expectsTerm && (!awaitsBlock || nesting.inBrackets() || ahead.startsField(position + 1));
    }

    private void sign(String sign) {
        if (sign.equals("[") && place == Place.EXPRESSION && !Lexeme.endsOperand(previous)) {
            OptionalInt tableEnd = NumberTable.end(text, position);
            if (tableEnd.isPresent()) {
                emit(Lexeme.NUMBERS, tableEnd.getAsInt());
                return;
            }
        }
        inType = sign.equals("[") ? previous.equals("tensor") : inType && !sign.equals("]");
        if ((sign.equals("=") && place != Place.NAMED_TYPE) || previous.equals("range")) {
            awaitsBlock &= !sign.equals("=") || place == Place.EXPRESSION;
            place = Place.EXPRESSION;
        } else if (sign.equals("->") && place == Place.BINDINGS) {
            place = Place.RESULTS;
        }
        emit(sign, position + sign.length());
    }

    private void quoted() {
        int end = position + 1;
        while (end < text.length() && text.charAt(end) != '"' && !Characters.isLineBreak(text.charAt(end))) {
            end++;
        }
        if (Characters.at(text, end) == '"') {
            emit(Lexeme.QUOTED, end + 1);
        } else {
            report(SyntaxMessages.unclosedString(span(position, end)));
            emit(Lexeme.INVALID, end);
        }
    }

    private void textPiece(String beforeHole, String last) {
        TextPiece piece = TextPiece.at(text, position);
        int end = piece.end();
        switch (piece.ending()) {
            case HOLE -> emit(beforeHole, end);
            case QUOTE -> emit(last, end);
            case LONE_BRACE -> {
                report(new Diagnostic(Problem.SYNTAX, span(end - 1, end), "in an f-string, a '}' is written '}}'"));
                emit(Lexeme.INVALID, Characters.restOfLine(text, end));
            }
            case END_OF_LINE -> {
                report(SyntaxMessages.unclosedString(span(position, end)));
                emit(Lexeme.INVALID, end);
            }
        }
    }

    private void openBlock() {
        if (place == Place.START) {
            report(new Diagnostic(
                    Problem.SYNTAX,
                    span(position, position + 1),
                    "a '{' goes at the end of the first line of a def, a loop or an if"));
        }
        openBlocks.push(new Lexeme("{", position, position + 1, statement));
        emit("{", position + 1);
        beginStatement();
        int next = Characters.blanks(text, position);
        if (next < text.length() && text.charAt(next) != '#' && !Characters.isLineBreak(text.charAt(next))) {
            report(new Diagnostic(Problem.SYNTAX, span(next, next + 1), "a '{' ends its line"));
        }
    }

    private void closeBlock() {
        if (place != Place.START) {
            report(new Diagnostic(Problem.SYNTAX, span(position, position + 1), "a '}' stands alone on its line"));
            endStatement(position);
        }
        openBlocks.pop();
        emit("}", position + 1);
        place = Place.EXPRESSION;
        awaitsBlock = true;
    }

    private void closeBlocks() {
        while (!openBlocks.isEmpty()) {
            Lexeme brace = openBlocks.pop();
            errors.addUnclosed(brace.statement(), span(brace.start(), brace.end()));
            emit("}", position);
            emit(Lexeme.END, position);
        }
    }

    /** Past a limit, the rest of the file is skipped. */
    private void giveUp(String message) {
        report(new Diagnostic(Problem.LIMIT, span(position, position + 1), message));
        errors.stop();
        emit(Lexeme.STRAY, text.length());
        place = Place.EXPRESSION;
    }

    private void endStatement(int end) {
        if (place != Place.START) {
            emit(Lexeme.END, end);
        }
        beginStatement();
    }

    private void beginStatement() {
        place = Place.START;
        inType = false;
        awaitsBlock = false;
        nesting = new Nesting();
    }

    private void emit(String kind, int end) {
        Lexeme lexeme = new Lexeme(kind, position, end, statement);
        out.accept(lexeme);
        position = end;
        if (!lexeme.isHidden()) {
            nesting.accept(kind, Lexeme.endsOperand(previous));
            previous = kind;
        }
    }

    private Optional<String> signHere() {
        for (String sign : SIGNS.get(text.charAt(position))) {
            if (text.startsWith(sign, position)) {
                return Optional.of(sign);
            }
        }
        return Optional.empty();
    }

    private String wordAt(int offset) {
        return text.substring(offset, Characters.name(text, offset));
    }

    private Span span(int start, int end) {
        return new Span(file, start, end);
    }

    private void report(Diagnostic error) {
        errors.add(statement, error);
    }
}
