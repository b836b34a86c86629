package org.mg.dsl.ui.problems;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.mg.dsl.ui.MgJob;
import org.mg.dsl.ui.documents.DocumentAnalysis;
import org.mg.dsl.ui.documents.DocumentObserver;
import org.mg.dsl.ui.documents.MgDocument;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.fixes.MarkerFixes;

/**
 * Keeps the markers of open files as the server reports them, and has a file checked on disk again when its editor
 * closes.
 */
public final class LiveProblems implements DocumentObserver {
    private final Map<IFile, MgDocument> outdated = new ConcurrentHashMap<>();

    private final Job marking = new MgJob("Marking Mountain Goat problems") {
        @Override
        protected void work(IProgressMonitor monitor) throws CoreException {
            for (IFile file : List.copyOf(outdated.keySet())) {
                update(file, requireNonNull(outdated.remove(file)));
            }
        }
    };

    public LiveProblems() {
        marking.setSystem(true);
        marking.setPriority(Job.INTERACTIVE);
    }

    @Override
    public void analysed(MgDocument document, DocumentAnalysis analysis) {
        schedule(document);
    }

    @Override
    public void closed(MgDocument document) {
        schedule(document);
    }

    private void schedule(MgDocument document) {
        document.file().ifPresent(file -> {
            outdated.put(file, document);
            marking.schedule();
        });
    }

    private static void update(IFile file, MgDocument document) throws CoreException {
        Optional<MgDocument> open = OpenDocuments.get().find(document.path());
        if (open.isPresent()) {
            showAnalysis(file, open.get());
            return;
        }
        MarkerFixes.forget(file);
        if (!MgNature.isOn(file.getProject())) {
            ProblemMarker.mark(file, List.of());
        } else if (document.wasEdited() || document.analysis().isEmpty()) {
            // The edits may have been thrown away, and other files may import this one.
            ProjectCheck.schedule(file.getProject());
        } else {
            ProblemMarker.mark(file, ProblemMarker.all(document.analysis().get()));
        }
    }

    private static void showAnalysis(IFile file, MgDocument document) throws CoreException {
        Optional<List<ProblemMarker>> problems = document.analysis().map(ProblemMarker::all);
        if (problems.isEmpty()) {
            return;
        }
        MarkerFixes.fetchAhead(
                file,
                document,
                problems.get().stream().map(ProblemMarker::region).toList());
        if (document.wasEdited()) {
            ProblemMarker.markAfresh(file, problems.get());
        } else {
            ProblemMarker.mark(file, problems.get());
        }
    }
}
