package org.mg.dsl.ui.problems;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DiagnosticSeverity;
import org.eclipse.lsp4j.MarkupContent;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.Lines;

/** An error or a warning at its place in a file's text. Lines count from 1. */
public record ProblemMarker(boolean isError, String message, int line, IRegion region) {
    static final String MARKER_TYPE = MgPlugin.ID + ".problem";

    public static List<ProblemMarker> all(DocumentAnalysis analysis) {
        return all(analysis.diagnostics(), analysis.snapshot().lines());
    }

    static List<ProblemMarker> all(Collection<Diagnostic> diagnostics, Lines lines) {
        return diagnostics.stream()
                .map(diagnostic -> new ProblemMarker(
                        diagnostic.getSeverity() == DiagnosticSeverity.Error,
                        diagnostic.getMessage().map(text -> text, MarkupContent::getValue),
                        diagnostic.getRange().getStart().getLine() + 1,
                        visible(lines.region(diagnostic.getRange()), lines)))
                .toList();
    }

    /** Replaces the file's markers. Unchanged ones are kept, so they stay selected in the Problems view. */
    static void mark(IFile file, List<ProblemMarker> problems) throws CoreException {
        mark(file, problems, true);
    }

    /** Replaces even unchanged markers: after an edit, the editor may have moved or deleted their squiggles. */
    static void markAfresh(IFile file, List<ProblemMarker> problems) throws CoreException {
        mark(file, problems, false);
    }

    private static void mark(IFile file, List<ProblemMarker> problems, boolean keepEqual) throws CoreException {
        ICoreRunnable update = monitor -> {
            var missing = new LinkedHashSet<Map<String, Object>>();
            problems.forEach(problem -> missing.add(problem.attributes()));
            for (IMarker marker : file.findMarkers(MARKER_TYPE, false, IResource.DEPTH_ZERO)) {
                if (!keepEqual || !missing.remove(marker.getAttributes())) {
                    marker.delete();
                }
            }
            for (Map<String, Object> attributes : missing) {
                file.createMarker(MARKER_TYPE, attributes);
            }
            if (!missing.isEmpty()) {
                ProblemsColumn.widen();
            }
        };
        try {
            file.getWorkspace().run(update, null, IWorkspace.AVOID_UPDATE, null);
        } catch (CoreException e) {
            // A file that has gone in the meantime needs no markers.
            if (file.isAccessible()) {
                throw e;
            }
        }
    }

    private Map<String, Object> attributes() {
        return Map.of(
                IMarker.SEVERITY,
                isError ? IMarker.SEVERITY_ERROR : IMarker.SEVERITY_WARNING,
                IMarker.MESSAGE,
                message,
                IMarker.LINE_NUMBER,
                line,
                IMarker.CHAR_START,
                region.getOffset(),
                IMarker.CHAR_END,
                region.getOffset() + region.getLength());
    }

    /** An empty region gets no squiggle, so it is widened to the character before it. */
    private static IRegion visible(IRegion region, Lines lines) {
        boolean hasRoom = lines.position(region.getOffset()).getCharacter() > 0;
        return region.getLength() == 0 && hasRoom ? new Region(region.getOffset() - 1, 1) : region;
    }
}
