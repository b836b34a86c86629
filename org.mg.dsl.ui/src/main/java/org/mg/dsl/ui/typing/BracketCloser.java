package org.mg.dsl.ui.typing;

import java.util.List;
import java.util.regex.Pattern;
import org.eclipse.jface.text.DocumentCommand;
import org.eclipse.jface.text.IAutoEditStrategy;
import org.eclipse.jface.text.IDocument;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.syntax.SourceLine;

/**
 * Types the other half of a bracket or a string, steps over it when it is typed too, and deletes an empty pair whole.
 */
public final class BracketCloser implements IAutoEditStrategy {
    private static final List<String> PAIRS = List.of("()", "[]", "{}", "\"\"");
    private static final Pattern ROOM_TO_CLOSE = Pattern.compile("$|[\\s)\\]},]");

    /**
     * How many closing characters this class has put after the caret; and how far from the document's end they stop.
     */
    private int pending;

    private int distanceFromEnd;

    @Override
    public void customizeDocumentCommand(IDocument document, DocumentCommand command) {
        if (!Settings.closesBrackets() || command.text == null) {
            return;
        }
        if (document.getLength() - command.offset - command.length != distanceFromEnd) {
            pending = 0;
        }
        SourceLine line = SourceLine.at(document, command.offset);
        String after = line.after(command.offset);
        if (command.text.isEmpty()
                && command.length == 1
                && pending > 0
                && PAIRS.stream().anyMatch(after::startsWith)) {
            command.length = 2;
            pending--;
        } else if (command.text.length() == 1 && command.length == 0) {
            type(command, line, after);
        }
        distanceFromEnd = document.getLength() - command.offset - command.length + (closes(command) ? 1 : 0);
    }

    private void type(DocumentCommand command, SourceLine line, String after) {
        if (pending > 0 && after.startsWith(command.text)) {
            command.length = 1;
            pending--;
        } else if (line.isCode(command.offset) && ROOM_TO_CLOSE.matcher(after).lookingAt()) {
            PAIRS.stream()
                    .filter(pair -> pair.startsWith(command.text))
                    .findAny()
                    .ifPresent(pair -> {
                        command.text = pair;
                        command.caretOffset = command.offset + 1;
                        command.shiftsCaret = false;
                        pending++;
                    });
        }
    }

    private static boolean closes(DocumentCommand command) {
        return !command.shiftsCaret && PAIRS.contains(command.text);
    }
}
