package org.mg.dsl.ui.fixes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.core.runtime.OperationCanceledException;
import org.eclipse.jface.text.IRegion;
import org.eclipse.jface.text.Region;
import org.eclipse.ui.IMarkerResolution;
import org.eclipse.ui.IMarkerResolutionGenerator2;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.documents.Snapshot;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/**
 * The fixes for a marker: in the Problems view, in a hover and on the ruler. All three ask on the UI thread, so the
 * fixes of open files are fetched ahead; for any others, a progress dialog keeps the UI running.
 */
public final class MarkerFixes implements IMarkerResolutionGenerator2 {
    private static final Map<IResource, Map<IRegion, CompletableFuture<List<FixProposal>>>> FETCHED =
            new ConcurrentHashMap<>();
    private static final int MOST_FETCHED_AHEAD = 30;

    public static void fetchAhead(IFile file, MgDocument document, List<IRegion> problems) {
        forget(file);
        var fixes = new HashMap<IRegion, CompletableFuture<List<FixProposal>>>();
        problems.stream()
                .distinct()
                .limit(MOST_FETCHED_AHEAD)
                .forEach(region -> fixes.put(region, fetch(document, region)));
        FETCHED.put(file, fixes);
    }

    public static void forget(IFile file) {
        FETCHED.remove(file);
    }

    @Override
    public boolean hasResolutions(IMarker marker) {
        return marker.getResource() instanceof IFile
                && fetched(marker).map(fixes -> !fixes.isEmpty()).orElse(true);
    }

    @Override
    public IMarkerResolution[] getResolutions(IMarker marker) {
        return fetched(marker).orElseGet(() -> fetchWithProgress(marker)).toArray(IMarkerResolution[]::new);
    }

    private static Optional<List<FixProposal>> fetched(IMarker marker) {
        return Optional.ofNullable(FETCHED.get(marker.getResource()))
                .map(fixes -> fixes.get(regionOf(marker)))
                .filter(fixes -> fixes.state() == Future.State.SUCCESS)
                .map(Future::resultNow);
    }

    private static List<FixProposal> fetchWithProgress(IMarker marker) {
        if (marker.getResource() instanceof IFile file) {
            try (OpenDocuments.Lease lease = OpenDocuments.get().lease(file)) {
                return Answers.awaitOnAnyThread(fetch(lease.document(), regionOf(marker)), new NullProgressMonitor());
            } catch (CoreException | ServerException e) {
                Ui.later(() -> Ui.showStatus(ServerException.describe(e)));
            } catch (OperationCanceledException cancelled) {
                // Then there are none.
            }
        }
        return List.of();
    }

    private static CompletableFuture<List<FixProposal>> fetch(MgDocument document, IRegion region) {
        Snapshot asked = document.snapshot();
        return document.ask(FixProposal.request(region))
                .thenApply(actions -> FixProposal.all(actions, document.path(), asked).stream()
                        .filter(FixProposal::mendsProblem)
                        .toList());
    }

    private static IRegion regionOf(IMarker marker) {
        int start = marker.getAttribute(IMarker.CHAR_START, 0);
        return new Region(start, marker.getAttribute(IMarker.CHAR_END, start) - start);
    }
}
