package org.mg.dsl.ui.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jface.text.BadLocationException;
import org.eclipse.jface.text.IDocument;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.ITextViewer;
import org.eclipse.jface.text.Region;
import org.eclipse.jface.text.link.ILinkedModeListener;
import org.eclipse.jface.text.link.LinkedModeModel;
import org.eclipse.jface.text.link.LinkedModeUI;
import org.eclipse.jface.text.link.LinkedPosition;
import org.eclipse.jface.text.link.LinkedPositionGroup;
import org.eclipse.swt.graphics.Point;
import org.eclipse.ui.texteditor.link.EditorLinkedModeUI;
import org.mg.dsl.ui.typing.AutoIndent;

/**
 * A completion's text, with the placeholders that Tab steps through. Those with one number are typed together.
 *
 * @param end where the caret goes after the last one
 */
record Snippet(String text, SortedMap<Integer, List<IRegion>> placeholders, int end) {
    /** All of the protocol's syntax that our server uses. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(\\d+):([^}]*)}|\\$0");

    static Snippet plain(String text) {
        return new Snippet(text, new TreeMap<>(), text.length());
    }

    /** @param newLine what starts each further line: a line break, and the first line's indentation */
    static Snippet parse(String syntax, String newLine) {
        var text = new StringBuilder();
        var placeholders = new TreeMap<Integer, List<IRegion>>();
        int end = -1;
        Matcher found =
                PLACEHOLDER.matcher(syntax.replace("\t", AutoIndent.STEP).replace("\n", newLine));
        while (found.find()) {
            found.appendReplacement(text, "");
            if (found.group(1) == null) {
                end = text.length();
            } else {
                placeholders
                        .computeIfAbsent(Integer.valueOf(found.group(1)), number -> new ArrayList<>())
                        .add(new Region(text.length(), found.group(2).length()));
                text.append(found.group(2));
            }
        }
        found.appendTail(text);
        return new Snippet(text.toString(), placeholders, end < 0 ? text.length() : end);
    }

    /** What is selected once the text is in at {@code start}. */
    Point selection(int start) {
        IRegion first = placeholders.isEmpty()
                ? new Region(end, 0)
                : placeholders.firstEntry().getValue().getFirst();
        return new Point(start + first.getOffset(), first.getLength());
    }

    void insert(ITextViewer viewer, int start, int replaced) throws BadLocationException {
        IDocument document = viewer.getDocument();
        document.replace(start, replaced, text);
        if (placeholders.isEmpty()) {
            return;
        }
        var model = new LinkedModeModel();
        for (var numbered : placeholders.entrySet()) {
            var group = new LinkedPositionGroup();
            for (IRegion place : numbered.getValue()) {
                int stop = group.isEmpty() ? numbered.getKey() : LinkedPositionGroup.NO_STOP;
                group.addPosition(new LinkedPosition(document, start + place.getOffset(), place.getLength(), stop));
            }
            model.addGroup(group);
        }
        model.forceInstall();
        var tabbing = new EditorLinkedModeUI(model, viewer);
        tabbing.setExitPosition(viewer, start + end, 0, Integer.MAX_VALUE);
        tabbing.setCyclingMode(LinkedModeUI.CYCLE_NEVER);
        int afterEnd = document.getLength() - start - end;
        // Typing a call's closing bracket steps over the one that came with it.
        tabbing.setExitPolicy((linked, key, offset, length) ->
                key.character == ')' && text.endsWith(")") && offset + length + 1 == document.getLength() - afterEnd
                        ? new LinkedModeUI.ExitFlags(ILinkedModeListener.UPDATE_CARET, false)
                        : null);
        tabbing.enter();
    }
}
