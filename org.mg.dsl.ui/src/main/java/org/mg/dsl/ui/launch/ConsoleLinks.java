package org.mg.dsl.ui.launch;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.ui.console.IConsole;
import org.eclipse.debug.ui.console.IConsoleLineTracker;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IRegion;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.ui.console.IHyperlink;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.Editors;

/** Makes links of the places in {@code a.mg:3: error: ...} and {@code at a.mg:3:14: ...}. */
public final class ConsoleLinks implements IConsoleLineTracker {
    private static final Pattern PLACE =
            Pattern.compile("(?: *at )?(?<place>(?<path>.+?\\.mg):(?<line>\\d{1,9})(?::(?<column>\\d{1,9}))?): ");

    private @Nullable IConsole console;

    @Override
    public void init(IConsole target) {
        console = target;
    }

    @Override
    public void lineAppended(IRegion line) {
        if (console == null) {
            return;
        }
        Matcher found = PLACE.matcher(textOf(console, line));
        if (found.lookingAt()) {
            Path directory = Path.of(console.getProcess().getAttribute(DebugPlugin.ATTR_WORKING_DIRECTORY));
            int column = Integer.parseInt(requireNonNullElse(found.group("column"), "1"));
            var position = new Position(Integer.parseInt(found.group("line")) - 1, column - 1);
            var link = new PlaceLink(directory.resolve(found.group("path")).normalize(), position);
            if (Files.isRegularFile(link.path()) && position.getLine() >= 0) {
                console.addLink(
                        link,
                        line.getOffset() + found.start("place"),
                        found.group("place").length());
            }
        }
    }

    @Override
    public void dispose() {
        console = null;
    }

    private static String textOf(IConsole console, IRegion line) {
        try {
            return console.getDocument().get(line.getOffset(), line.getLength());
        } catch (BadLocationException cleared) {
            return "";
        }
    }

    private record PlaceLink(Path path, Position position) implements IHyperlink {
        @Override
        public void linkActivated() {
            Editors.reveal(path, new Range(position, position));
        }

        @Override
        public void linkEntered() {}

        @Override
        public void linkExited() {}
    }
}
