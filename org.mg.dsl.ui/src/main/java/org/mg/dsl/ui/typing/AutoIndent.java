package org.mg.dsl.ui.typing;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.jface.text.DocumentCommand;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.IDocument;
import org.mg.dsl.ui.syntax.SourceLine;

/** Indents a new line like the one before, deeper inside braces, and under the first element inside brackets. */
public final class AutoIndent implements IAutoEditStrategy {
    public static final String STEP = "  ";

    private static final Pattern PROSE = Pattern.compile("\"[^\"]*\"?|#.*");
    /** How far back an unclosed bracket is sought. */
    private static final int HORIZON = 20_000;

    @Override
    public void customizeDocumentCommand(IDocument document, DocumentCommand command) {
        if (command.text == null) {
            return;
        }
        if (List.of(document.getLegalLineDelimiters()).contains(command.text)) {
            breakLine(document, command);
        } else if (command.text.equals("}")) {
            outdent(document, command);
        }
    }

    private static void breakLine(IDocument document, DocumentCommand command) {
        String lineBreak = command.text;
        SourceLine line = SourceLine.at(document, command.offset);
        if (line.before(command.offset).isBlank()) {
            command.text += line.before(command.offset);
            return;
        }
        String indentation = indentationAt(document, command.offset);
        command.text += indentation;
        if (line.before(command.offset).endsWith("{")
                && line.after(command.offset).startsWith("}")) {
            command.caretOffset = command.offset + command.text.length();
            command.shiftsCaret = false;
            command.text += lineBreak + indentation.substring(Math.min(STEP.length(), indentation.length()));
        }
    }

    private static void outdent(IDocument document, DocumentCommand command) {
        SourceLine line = SourceLine.at(document, command.offset);
        if (line.text().isBlank()) {
            innermostOpen(document, command.offset).ifPresent(open -> {
                command.length += command.offset - line.offset();
                command.offset = line.offset();
                command.text = margin(document, open) + "}";
            });
        }
    }

    private static String indentationAt(IDocument document, int offset) {
        return innermostOpen(document, offset)
                .map(open -> open.endsItsLine(offset) ? margin(document, open) + STEP : " ".repeat(open.column() + 1))
                .orElse("");
    }

    /** The indentation of the bracket's line, or of the first line of a header that takes several. */
    private static String margin(IDocument document, Bracket open) {
        SourceLine line = open.line();
        if (line.text().charAt(open.column()) != '{'
                || line.text().stripLeading().startsWith("}")) {
            return line.indentation();
        }
        Optional<Bracket> around = innermostOpen(document, line.offset() + open.column());
        return innermostOpen(document, line.offset())
                .filter(closedSince -> !around.equals(Optional.of(closedSince)))
                .map(closedSince -> closedSince.line().indentation())
                .orElse(line.indentation());
    }

    private static Optional<Bracket> innermostOpen(IDocument document, int offset) {
        int depth = 0;
        for (SourceLine line : SourceLine.between(document, Math.max(0, offset - HORIZON), offset)
                .reversed()) {
            String code = blankOutProse(line.before(offset));
            for (int column = code.length() - 1; column >= 0; column--) {
                if (")]}".indexOf(code.charAt(column)) >= 0) {
                    depth++;
                } else if ("([{".indexOf(code.charAt(column)) >= 0 && depth-- == 0) {
                    return Optional.of(new Bracket(line, column));
                }
            }
        }
        return Optional.empty();
    }

    private static String blankOutProse(String text) {
        return PROSE.matcher(text)
                .replaceAll(prose -> (prose.group().startsWith("#") ? " " : "_")
                        .repeat(prose.group().length()));
    }

    private record Bracket(SourceLine line, int column) {

        boolean endsItsLine(int caret) {
            return blankOutProse(line.before(caret)).substring(column + 1).isBlank();
        }
    }
}
