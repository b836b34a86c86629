package org.mg.dsl.ui.help;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IFolder;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.mg.dsl.ui.MgJob;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.documents.Editors;
import org.mg.dsl.ui.problems.MgNature;

/** The example programs, and the project in which they can be run and changed. */
final class Examples {
    static final String FOLDER = "examples/";
    private static final String PROJECT = "Mountain Goat examples";

    private Examples() {}

    /** A Markdown list of links to them, each with the first sentence of its comment. */
    static String list() {
        return BundledFiles.in(FOLDER, "*.mg").stream()
                .filter(path -> path.lastIndexOf('/') < FOLDER.length())
                .map(path -> "- [%s](../%s)  %s\n".formatted(path.substring(FOLDER.length()), path, summary(path)))
                .collect(joining());
    }

    private static String summary(String path) {
        return BundledFiles.text(path)
                .lines()
                .takeWhile(line -> line.startsWith("#"))
                .map(line -> line.substring(1).strip())
                .collect(joining(" "))
                .replaceFirst("(?<=\\.) .*", "");
    }

    /** Files that are in the project already are kept, since the user may have changed them. */
    static void open(String path) {
        IProject project = ResourcesPlugin.getWorkspace().getRoot().getProject(PROJECT);
        new MgJob("Creating " + PROJECT) {
            @Override
            protected void work(IProgressMonitor monitor) throws CoreException {
                project.getWorkspace().run(inner -> fill(project), monitor);
                Ui.later(() -> Editors.open(project.getFile(path.substring(FOLDER.length()))));
            }
        }.schedule();
    }

    private static void fill(IProject project) throws CoreException {
        if (!project.exists()) {
            project.create(null);
        }
        project.open(null);
        MgNature.addTo(project);
        for (String path : BundledFiles.in(FOLDER, "*")) {
            IFile file = project.getFile(path.substring(FOLDER.length()));
            if (file.getParent() instanceof IFolder folder && !folder.exists()) {
                folder.create(true, true, null);
            }
            if (!file.exists()) {
                file.create(BundledFiles.text(path).getBytes(UTF_8), IResource.NONE, null);
            }
        }
    }
}
