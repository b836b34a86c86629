package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.ui.IPageLayout;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.Widgets;

/** Folders that become projects, and files that move or change on disk. */
class ProjectsTest extends InWorkbench {
    private static final String BROKEN = "print ones(2, 3) @ ones(4, 5)\n";

    @Test
    void aFolderFromTheFileSystemIsChecked(@TempDir Path parent) throws IOException {
        Path folder = Files.createDirectories(parent.resolve("found/models"));
        Files.writeString(folder.resolve("net.mg"), BROKEN);

        Menus.choose(Menus.bar(), "File", "Open Projects from File System");
        Shell wizard = Widgets.awaitDialog("Import Projects from File System or Archive");
        inUi(() -> Widgets.first(wizard, Combo.class).setText(folder.getParent().toString()));
        Widgets.close(wizard, "Finish");

        eventually(() -> assertThat(errorsIn(workspace.getProject("found"))).hasSize(1));
    }

    @Test
    void configureAddsTheNatureAndProblemsShowsBothShapes() throws CoreException {
        write("net.mg", BROKEN);

        Menus.choose(Menus.ofExplorer(project), "Configure", "Add Mountain Goat Nature");

        Control problems = Widgets.view(IPageLayout.ID_PROBLEM_VIEW);
        Widgets.selectRow(problems, "4x5");
        Screenshots.take("problems");
        inUi(() -> {
            Tree tree = Widgets.first(problems, Tree.class);
            TreeItem row = tree.getSelection()[0];
            var ruler = new GC(tree);
            int needed = ruler.textExtent(row.getText()).x;
            ruler.dispose();
            assertThat(row.getTextBounds(0).x + needed)
                    .isLessThan(tree.getColumn(0).getWidth());
        });
    }

    @Test
    void aClosedFileSeesItsTableChangeOnDisk() throws CoreException, IOException {
        setNatures(NATURE);
        IFile table = write("data.csv", "1,2\n3,4\n");
        write("net.mg", "print load(\"data.csv\") @ ones(3, 1)\n");
        eventually(() -> assertThat(errorsIn(project)).hasSize(1));

        Files.writeString(table.getLocation().toPath(), "1,2,3\n4,5,6\n");

        eventually(() -> assertThat(errorsIn(project)).isEmpty());
    }

    @Test
    void renamingAFileRewritesItsImports() throws CoreException {
        IFile library = write("lib.mg", "def twice(a) = a * 2\n");
        Editor editor = edit("import \"lib.mg\"\nprint twice([1])\n");

        Menus.choose(Menus.ofExplorer(library), "Rename");
        Shell dialog = Widgets.awaitDialog("Rename Resource");
        inUi(() -> Widgets.first(dialog, Text.class).setText("maths.mg"));
        Widgets.close(dialog, "OK");

        editor.awaitText("import \"maths.mg\"\nprint twice([1])\n");
        editor.awaitErrors(0);
    }

    @Test
    void movingAFileRewritesThePathsToItAndInIt() throws CoreException {
        setNatures(NATURE);
        write("parts/empty.mg", "");
        write("data.csv", "1,2\n");
        IFile library = write("lib.mg", "def data() = load(\"data.csv\")\n");
        IFile main = write("main.mg", "import \"lib.mg\"\nprint data()\n");

        Menus.choose(Menus.ofExplorer(library), "Move");
        Shell dialog = Widgets.awaitDialog("Move Resources");
        Widgets.selectRow(dialog, "parts");
        Widgets.close(dialog, "OK");

        eventually(() -> {
            assertThat(main.readString()).startsWith("import \"parts/lib.mg\"");
            assertThat(project.getFile("parts/lib.mg").readString()).contains("load(\"../data.csv\")");
        });
    }
}
