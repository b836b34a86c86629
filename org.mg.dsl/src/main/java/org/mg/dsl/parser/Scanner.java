package org.mg.dsl.parser;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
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
    private static final Set<String> STARTERS = Set.of("let", "def", "print", "import", "save", "for", "return");
    /** A line that starts like this cannot continue the one before, whatever brackets are open. */
    private static final Pattern STATEMENT = Pattern.compile(
            "}|(let|def|print)(?![\\p{L}\\w])|(save|import)[ \\t]*\"|for[ \\t]+\\S+[ \\t]+in[ \\t]+range[ \\t]*\\(");

    private static final List<String> SIGNS = List.of(
            "**", "//", "<=", ">=", "==", "!=", "->", "(", ")", "[", "]", ",", "=", "+", "-", "*", "/", "@", "%", "<",
            ">", ":", "?");

    /** A file of data would otherwise cost a diagnostic for each of its lines. */
    private static final int MAX_ERRORS = 10_000;

    /** The parts of a statement in which some names are keywords. */
    private enum Place {
        START,
        BINDINGS,
        RESULTS,
        LOOP_HEADER,
        EXPRESSION
    }

    private final SourceFile file;
    private final String text;
    private final SyntaxErrors errors;
    private final Consumer<Lexeme> out;
    private final Deque<Lexeme> openBlocks = new ArrayDeque<>();
    private Nesting nesting = new Nesting();
    private Place place = Place.START;
    private boolean inType;
    private String previous = Lexeme.END;
    private int position;
    private int statement;

    private Scanner(SourceFile file, SyntaxErrors errors, Consumer<Lexeme> out) {
        this.file = file;
        this.text = file.text();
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
        } else if (c == '{') {
            openBlock();
        } else if (c == '}' && !openBlocks.isEmpty()) {
            closeBlock();
        } else if (place == Place.START) {
            startStatement();
        } else {
            token(c);
        }
    }

    private void lineBreak() {
        int next = nesting.inBrackets() ? Characters.layout(text, position) : text.length();
        boolean continues = next < text.length()
                && !STATEMENT.matcher(text).region(next, text.length()).lookingAt();
        if (continues) {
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
            case "let", "def" -> Place.BINDINGS;
            case "for" -> Place.LOOP_HEADER;
            default -> Place.EXPRESSION;
        };
        if (STARTERS.contains(word)) {
            emit(word, position + word.length());
            return;
        }
        char c = text.charAt(position);
        boolean known = !word.isEmpty()
                || c == '}'
                || c == '"'
                || c == '.'
                || signHere().isPresent();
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
            case "tensor" -> !inType && (place == Place.RESULTS || (place == Place.BINDINGS && previous.equals(":")));
            case "in" -> place == Place.LOOP_HEADER && previous.equals(Lexeme.ID);
            case "range" -> previous.equals("in");
            default -> RESERVED.contains(word);
        };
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
        if (sign.equals("=") || previous.equals("range")) {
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
            report(new Diagnostic(Problem.SYNTAX, span(position, end), "this string has no closing '\"' on its line"));
            emit(Lexeme.INVALID, end);
        }
    }

    private void openBlock() {
        if (place == Place.START) {
            report(new Diagnostic(
                    Problem.SYNTAX,
                    span(position, position + 1),
                    "a '{' goes at the end of a def's or a loop's first line"));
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
        for (String sign : SIGNS) {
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
