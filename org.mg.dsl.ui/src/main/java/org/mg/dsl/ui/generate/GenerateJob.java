package org.mg.dsl.ui.generate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.eclipse.core.resources.IContainer;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IWorkspace;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.SubMonitor;
import org.mg.dsl.ui.MgJob;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.documents.OpenDocuments;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;
import org.mg.dsl.ui.views.ViewStage;

/** Compiles each source as its editor has it, and writes the code to the same path under {@code src-gen/}. */
final class GenerateJob extends MgJob {
    private static final String FOLDER = "src-gen";

    private final List<IFile> sources;
    private final ViewStage stage;
    private final String extension;

    GenerateJob(List<IFile> sources, ViewStage stage, String extension) {
        super("Generate " + stage.label());
        this.sources = sources;
        this.stage = stage;
        this.extension = extension;
    }

    @Override
    protected void work(IProgressMonitor monitor) {
        SubMonitor progress = SubMonitor.convert(monitor, sources.size());
        var failures = new ArrayList<String>();
        for (IFile source : sources) {
            progress.subTask(source.getName());
            try {
                IFile output = write(source, compile(source, progress), progress.split(1));
                Ui.later(() -> Editors.open(output));
            } catch (ServerException | CoreException e) {
                failures.add("Nothing was written for " + source.getName() + ".\n\n" + ServerException.describe(e));
            }
        }
        if (!failures.isEmpty()) {
            Ui.showError(getName(), String.join("\n\n", failures));
        }
    }

    private String compile(IFile source, IProgressMonitor monitor) throws CoreException, ServerException {
        try (OpenDocuments.Lease lease = OpenDocuments.get().lease(source)) {
            return Answers.await(lease.document().ask(stage.request(false)), monitor)
                    .text();
        }
    }

    private IFile write(IFile source, String code, IProgressMonitor monitor) throws CoreException {
        IProject project = source.getProject();
        IFile output = project.getFolder(FOLDER)
                .getFile(source.getProjectRelativePath().removeFileExtension().addFileExtension(extension));
        ICoreRunnable writing = ignored -> {
            project.getFolder(FOLDER).refreshLocal(IResource.DEPTH_INFINITE, null);
            createFolders(output.getParent());
            output.write(code.getBytes(UTF_8), true, true, true, null);
        };
        project.getWorkspace().run(writing, project, IWorkspace.AVOID_UPDATE, monitor);
        return output;
    }

    private static void createFolders(IContainer container) throws CoreException {
        if (container instanceof IFolder folder && !folder.exists()) {
            createFolders(folder.getParent());
            folder.create(IResource.DERIVED, true, null);
        }
    }
}
