package org.mg.dsl.ui.rename;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.Platform;
import org.eclipse.lsp4j.FileRename;
import org.eclipse.lsp4j.RenameFilesParams;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.core.refactoring.participants.CheckConditionsContext;
import org.eclipse.ltk.core.refactoring.participants.ISharableParticipant;
import org.eclipse.ltk.core.refactoring.participants.MoveArguments;
import org.eclipse.ltk.core.refactoring.participants.MoveParticipant;
import org.eclipse.ltk.core.refactoring.participants.RefactoringArguments;
import org.eclipse.ltk.core.refactoring.participants.RenameParticipant;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** Rewrites the paths in the sources that import, load or save what is about to be renamed or moved. */
public final class PathUpdate {
    private static final String NAME = "Update the paths in Mountain Goat sources";

    private final List<FileRename> moves = new ArrayList<>();
    private @Nullable Change change;

    /** A link that moves leaves its file where it is. */
    private void add(IResource resource, @Nullable IPath destination) {
        if (!resource.isLinked() && resource.getLocation() != null && destination != null) {
            moves.add(new FileRename(uri(resource.getLocation()), uri(destination)));
        }
    }

    private static String uri(IPath location) {
        return location.toPath().toUri().toString();
    }

    private RefactoringStatus prepare(IProgressMonitor monitor) {
        try {
            WorkspaceEdit edit = Answers.awaitOnAnyThread(
                    OpenDocuments.get()
                            .server()
                            .ask(server -> server.getWorkspaceService().willRenameFiles(new RenameFilesParams(moves))),
                    monitor);
            change = edit.getChanges().isEmpty() ? null : FileChanges.of(NAME, edit);
            return new RefactoringStatus();
        } catch (ServerException | CoreException e) {
            return RefactoringStatus.createErrorStatus("The paths will not be updated: " + ServerException.describe(e));
        }
    }

    public static final class OnRename extends RenameParticipant {
        private final PathUpdate update = new PathUpdate();

        @Override
        protected boolean initialize(Object element) {
            var resource = (IResource) element;
            IPath location = resource.getLocation();
            // Only a project in the workspace's folder takes its own folder along.
            if (location != null
                    && (!(resource instanceof IProject)
                            || location.equals(Platform.getLocation().append(resource.getName())))) {
                update.add(
                        resource,
                        location.removeLastSegments(1).append(getArguments().getNewName()));
            }
            return getArguments().getUpdateReferences();
        }

        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public RefactoringStatus checkConditions(IProgressMonitor monitor, CheckConditionsContext context) {
            return update.prepare(monitor);
        }

        /** Before the rename, since the server's edits name the files as they are now. */
        @Override
        public @Nullable Change createPreChange(IProgressMonitor monitor) {
            return update.change;
        }

        @Override
        public @Nullable Change createChange(IProgressMonitor monitor) {
            return null;
        }
    }

    /** One serves all that moves together, so that paths between those files stay right. */
    public static final class OnMove extends MoveParticipant implements ISharableParticipant {
        private final PathUpdate update = new PathUpdate();

        @Override
        protected boolean initialize(Object element) {
            addElement(element, getArguments());
            return getArguments().getUpdateReferences();
        }

        @Override
        public void addElement(Object element, RefactoringArguments arguments) {
            var resource = (IResource) element;
            if (((MoveArguments) arguments).getDestination() instanceof IContainer folder
                    && folder.getLocation() != null) {
                update.add(resource, folder.getLocation().append(resource.getName()));
            }
        }

        @Override
        public String getName() {
            return NAME;
        }

        @Override
        public RefactoringStatus checkConditions(IProgressMonitor monitor, CheckConditionsContext context) {
            return update.prepare(monitor);
        }

        @Override
        public @Nullable Change createPreChange(IProgressMonitor monitor) {
            return update.change;
        }

        @Override
        public @Nullable Change createChange(IProgressMonitor monitor) {
            return null;
        }
    }
}
