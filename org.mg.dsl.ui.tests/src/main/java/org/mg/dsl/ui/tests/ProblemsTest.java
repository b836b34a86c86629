package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.eclipse.core.filesystem.EFS;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.Adapters;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.jface.viewers.IStructuredSelection;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.ui.IPageLayout;
import org.eclipse.ui.ide.IDE;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.UiThread;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class ProblemsTest extends InWorkbench {
    private static final String MISMATCH = "let a = ones(2, 3)\nlet b = ones(4, 3)\nprint a @ b\n";
    private static final String MENDED = MISMATCH.replace("a @ b", "a @ transpose(b)");

    @Test
    void theBuilderMarksClosedFilesWhereTheEditorWould() throws CoreException {
        setNatures(NATURE);
        IFile file = write("-odd name/é.mg", "\uFEFF# 𝛼\r\nprint 1 + missing\r\n");
        IMarker built = awaitError(file);
        assertThat(built.getAttribute(IMarker.LINE_NUMBER, 0)).isEqualTo(2);

        Map<String, Object> attributes = built.getAttributes();
        Editor editor = Editor.open(file);
        editor.caretAtEnd();
        User.type("print absent");
        eventually(() -> assertThat(editor.marked(Editor.ERROR)).containsExactly("missing", "absent"));
        eventually(() ->
                assertThat(errorsIn(file)).extracting(IMarker::getAttributes).contains(attributes));
    }

    @Test
    void theBuilderFollowsImportsAndDataFiles() throws CoreException {
        setNatures(NATURE);
        write("lib.mg", "def f(a: tensor[n x 2]) = a\n");
        write("data.csv", "1,2,3\n");
        IFile main = write("main.mg", "import \"lib.mg\"\nprint f(load(\"data.csv\"))\n");
        awaitError(main);
        write("data.csv", "1,2\n");
        eventually(() -> assertThat(errorsIn(project)).isEmpty());
        write("lib.mg", "def f(a: tensor[n x 5]) = a\n");
        awaitError(main);
        setNatures();
        eventually(() -> assertThat(errorsIn(project)).isEmpty());
    }

    @Test
    void theProblemsViewFixesAClosedFile() throws CoreException {
        setNatures(NATURE);
        awaitError(write("main.mg", MISMATCH));
        Control problems = Widgets.view(IPageLayout.ID_PROBLEM_VIEW);
        Widgets.selectRow(problems, "4x3");
        eventually(() -> assertThat(
                        Adapters.adapt(((IStructuredSelection) page().getSelection()).getFirstElement(), IMarker.class))
                .isNotNull());
        User.press("ctrl+1");
        Shell wizard = Widgets.awaitDialog("Quick Fix");
        eventually(() -> assertThat(Widgets.texts(wizard))
                .anyMatch(text ->
                        text.toLowerCase(Locale.ROOT).contains("transpose(b)") || text.startsWith("Transpose")));
        Screenshots.take("problems-quick-fix");
        Widgets.close(wizard, "Finish");
        eventually(() -> assertThat(page().getActiveEditor()).isNotNull());
        inUi(() -> page().activate(page().getActiveEditor()));
        Editor.awaitActive("main.mg").awaitText(MENDED);
        eventually(() -> assertThat(errorsIn(project)).isEmpty());
    }

    @Test
    void theHoverOfAnErrorOffersItsFix() throws CoreException {
        Editor editor = edit(MISMATCH);
        editor.awaitErrors(1);
        Link fix = UiThread.awaitAfter(
                () -> editor.hover("@"), () -> Widgets.first(Widgets.popUps().getFirst(), Link.class));

        Screenshots.take("error-hover");
        inUi(() -> fix.notifyListeners(SWT.Selection, new Event()));
        editor.awaitText(MENDED);
    }

    @Test
    void throwingEditsAwayBringsBackTheSavedFilesProblems() throws CoreException {
        setNatures(NATURE);
        Editor editor = edit("print missing\n");
        editor.awaitErrors(1);
        User.type("#");
        eventually(() -> assertThat(errorsIn(project)).isEmpty());
        inUi(() -> page().closeAllEditors(false));
        awaitError(project.getFile("main.mg"));
    }

    @Test
    void aSquiggleComesBackWhenItsTextIsReplacedByTheSame() throws CoreException {
        Editor editor = edit("print missing + 1\n");
        editor.awaitErrors(1);
        inUi(() -> editor.viewer().getDocument().replace(0, 16, "print missing + "));
        eventually(() -> assertThat(editor.marked(Editor.ERROR)).containsExactly("missing"));
    }

    @Test
    void withoutTheNatureProblemsGoWithTheEditor() throws CoreException {
        edit(MISMATCH).awaitErrors(1);
        inUi(() -> page().closeAllEditors(false));
        eventually(() -> assertThat(errorsIn(project)).isEmpty());
    }

    @Test
    void aFileThatIsRenamedWhileOpenIsStillChecked() throws CoreException {
        Editor editor = edit("print [1]\n");
        project.getFile("main.mg").move(IPath.fromOSString("moved.mg"), true, null);
        Editor.awaitActive("moved.mg").caretAtEnd();
        User.type("print missing");
        eventually(() -> assertThat(editor.marked(Editor.ERROR)).containsExactly("missing"));
        awaitError(project.getFile("moved.mg"));
    }

    @Test
    void aFileOutsideTheWorkspaceGetsSquiggles(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("out side.mg"), "print missing\n");
        inUi(() -> IDE.openEditorOnFileStore(page(), EFS.getLocalFileSystem().getStore(file.toUri())));
        Editor editor = Editor.awaitActive("out side.mg");
        eventually(() -> assertThat(editor.marked(Editor.ERROR)).containsExactly("missing"));
    }

    private static IMarker awaitError(IFile file) {
        return await(() -> {
            assertThat(errorsIn(file)).hasSize(1);
            return errorsIn(file).getFirst();
        });
    }
}
