package org.mg.dsl.parser;

import java.util.Optional;
import java.util.regex.Pattern;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Operator;

/** The wording of syntax errors. */
final class SyntaxMessages {
    private static final Pattern ASSIGNMENT = Pattern.compile("[\\p{L}_][\\p{L}\\w]*\\s*=(?!=)");

    private SyntaxMessages() {}

    static Diagnostic unexpectedCharacter(Span span) {
        int c = span.text().codePointAt(0);
        int type = Character.getType(c);
        boolean invisible = type == Character.CONTROL || type == Character.FORMAT || Character.isSpaceChar(c);
        String shown = invisible ? "U+%04X".formatted(c) : "'" + span.text() + "'";
        Diagnostic error = new Diagnostic(Problem.UNEXPECTED_CHARACTER, span, "unexpected character " + shown);
        return switch (c) {
            case '\u2212', '\u2013', '\u2014' -> error.hint("write a plain '-'");
            case '\u201C', '\u201D', '\u2018', '\u2019', '\'' -> error.hint("strings go between plain '\"'");
            case '\u00D7' -> error.hint("write '*' or '@', or 'x' in a type");
            case '^' -> error.hint("a power is written '**'");
            case ';' -> error.hint("a statement ends with its line");
            default -> Character.isSpaceChar(c) ? error.hint("write a plain space") : PythonHabits.explain(error);
        };
    }

    static Diagnostic noStatement(Span start) {
        Diagnostic error = new Diagnostic(Problem.SYNTAX, start, "expected a statement, found '" + start.text() + "'");
        return PythonHabits.explain(error.hint(
                looksLikeAssignment(start)
                        ? "write 'let " + start.text() + " = ...'"
                        : "a line starts with a keyword, such as let, def, print, if, for or return"));
    }

    static Diagnostic unclosedString(Span span) {
        return new Diagnostic(Problem.SYNTAX, span, "this string has no closing '\"' on its line");
    }

    static boolean looksLikeAssignment(Span start) {
        String text = start.file().text();
        return ASSIGNMENT.matcher(text).region(start.start(), text.length()).lookingAt();
    }

    /**
     * @param rule the grammar rule that could not go on
     * @param wanted the one kind of token that could have come, if there was only one
     * @param before where the error shows when a line ends early: editors cannot underline a line break
     */
    static Diagnostic unexpected(SourceFile file, String rule, Optional<String> wanted, Lexeme found, Lexeme before) {
        boolean atEnd = found.kind().equals(Lexeme.END);
        Lexeme shown = atEnd ? before : found;
        Span span = new Span(file, shown.start(), shown.end());
        String message = "expected " + expectation(rule, wanted, before) + ", found " + describe(found, span);
        if (rule.equals("Type") || rule.equals("FieldType")) {
            return new Diagnostic(Problem.TYPE_SYNTAX, span, message)
                    .hint("types are written tensor[2x3], tensor[?x3], tensor[n x k] and {w: tensor[n]}");
        }
        Diagnostic error = new Diagnostic(Problem.SYNTAX, span, message);
        boolean comparison =
                Operator.spelled(found.kind()).filter(Operator::isComparison).isPresent()
                        && Lexeme.endsOperand(before.kind());
        return comparison && !rule.equals("Let") && !rule.equals("Signature") && !rule.equals("Def")
                ? error.hint("comparisons do not chain; write a < b and b < c")
                : PythonHabits.explain(error);
    }

    private static String expectation(String rule, Optional<String> wanted, Lexeme before) {
        if (wanted.isEmpty()) {
            return switch (rule) {
                case "Def" -> "'=' or '{'";
                case "Dimension" -> "a dimension";
                case "Type" ->
                    before.kind().equals(",") || before.kind().equals(Lexeme.RECORD_START)
                            ? "a field or a type"
                            : "a type";
                case "Member", "FieldType" -> "a field";
                case "If" -> "'if' or '{'";
                default -> "an expression";
            };
        }
        boolean afterComma = before.kind().equals(",");
        return switch (wanted.get()) {
            case Lexeme.ID -> "a name";
            case Lexeme.QUOTED -> before.kind().equals("test") ? "a name in quotes" : "a path in quotes";
            case Lexeme.RECORD_END -> Lexeme.endsOperand(before.kind()) ? "',' or '}'" : "a field or '}'";
            case Lexeme.TEXT_END -> "'}'";
            case Lexeme.END -> afterComma ? "an expression" : "the end of the line";

            case ")", "]" -> {
                String item = rule.equals("Signature") ? "a parameter" : "an expression";
                String other = rule.equals("Type") ? "'x'" : Lexeme.endsOperand(before.kind()) ? "','" : item;
                boolean alone = rule.equals("Range")
                        || (rule.equals("Type") && before.kind().equals("["));
                yield (alone ? "" : other + " or ") + "'" + wanted.get() + "'";
            }
            default -> "'" + wanted.get() + "'";
        };
    }

    private static String describe(Lexeme found, Span span) {
        return switch (found.kind()) {
            case Lexeme.END -> "the end of the line";
            case Lexeme.NUMBERS -> "'['";
            case Lexeme.QUOTED, Lexeme.TEXT_WHOLE, Lexeme.TEXT_START -> "a string";
            case Lexeme.TEXT_MIDDLE, Lexeme.TEXT_END -> "'" + span.text().charAt(0) + "'";
            default -> "'" + span.text() + "'";
        };
    }
}
