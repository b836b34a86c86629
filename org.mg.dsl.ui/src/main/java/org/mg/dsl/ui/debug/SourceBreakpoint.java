package org.mg.dsl.ui.debug;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.model.IBreakpoint;
import org.eclipse.debug.core.model.LineBreakpoint;
import org.eclipse.ui.texteditor.AbstractMarkerAnnotationModel;
import org.eclipse.ui.texteditor.ITextEditor;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.Lines;

/** A breakpoint on a line. Workspaces store its marker, so the names of its type and attributes must not change. */
public final class SourceBreakpoint extends LineBreakpoint {
    private static final String MARKER = MgPlugin.ID + ".breakpoint";
    private static final String CONDITION = MgPlugin.ID + ".condition";
    private static final String HITS = MgPlugin.ID + ".hits";
    private static final String LOG = MgPlugin.ID + ".log";

    /** When it stops, or what it prints instead. A text that is empty does not count. */
    record Rules(String condition, String hits, String log) {
        static final Rules NONE = new Rules("", "", "");

        String describe() {
            return (condition.isEmpty() ? "" : " if " + condition)
                    + (hits.isEmpty() ? "" : ", hit " + hits)
                    + (log.isEmpty() ? "" : ", logs " + log);
        }
    }

    static Stream<SourceBreakpoint> all() {
        return Stream.of(DebugPlugin.getDefault().getBreakpointManager().getBreakpoints(MgPlugin.ID))
                .map(SourceBreakpoint.class::cast);
    }

    /** @param line from 0, in the text as it is now; a marker's own line is that of the saved text */
    static Optional<SourceBreakpoint> at(ITextEditor editor, int line) {
        Lines lines = new Lines(Editors.textOf(editor).get());
        return editor.getDocumentProvider().getAnnotationModel(editor.getEditorInput())
                        instanceof AbstractMarkerAnnotationModel markers
                ? all().filter(breakpoint -> Stream.ofNullable(markers.getMarkerPosition(breakpoint.getMarker()))
                                .anyMatch(place -> lines.position(place.offset).getLine() == line))
                        .findAny()
                : Optional.empty();
    }

    /** @param line from 0 */
    static void create(IFile file, int line, Rules rules) throws CoreException {
        var breakpoint = new SourceBreakpoint();
        breakpoint.setMarker(file.createMarker(
                MARKER, Map.of(IBreakpoint.ID, MgPlugin.ID, ENABLED, true, IMarker.LINE_NUMBER, line + 1)));
        breakpoint.setRules(rules);
        DebugPlugin.getDefault().getBreakpointManager().addBreakpoint(breakpoint);
    }

    @Override
    public String getModelIdentifier() {
        return MgPlugin.ID;
    }

    IResource file() {
        return getMarker().getResource();
    }

    /** From 1. */
    int line() {
        return getMarker().getAttribute(IMarker.LINE_NUMBER, 1);
    }

    boolean isOn() {
        return getMarker().getAttribute(ENABLED, false);
    }

    Rules rules() {
        IMarker marker = getMarker();
        return new Rules(
                marker.getAttribute(CONDITION, ""), marker.getAttribute(HITS, ""), marker.getAttribute(LOG, ""));
    }

    void setRules(Rules rules) throws CoreException {
        setAttributes(
                new String[] {CONDITION, HITS, LOG, IMarker.MESSAGE},
                new Object[] {rules.condition(), rules.hits(), rules.log(), "Breakpoint" + rules.describe()});
    }

    org.eclipse.lsp4j.debug.SourceBreakpoint inProtocol() {
        var sent = new org.eclipse.lsp4j.debug.SourceBreakpoint();
        sent.setLine(line());
        sent.setCondition(rules().condition());
        sent.setHitCondition(rules().hits());
        sent.setLogMessage(rules().log());
        return sent;
    }
}
