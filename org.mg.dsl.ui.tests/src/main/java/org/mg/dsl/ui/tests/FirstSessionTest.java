package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.nio.file.Path;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.ServerProcess;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

/** From an empty workspace to PTX, by the keyboard. */
class FirstSessionTest extends InWorkbench {
    @Test
    void typesAnErrorFixesItAndGeneratesPtx() throws CoreException {
        Editor editor = edit("");
        User.type("def f(a: tensor[2x3], b: tensor[4x3]) = a @ b\n");
        editor.awaitText("def f(a: tensor[2x3], b: tensor[4x3]) = a @ b\n");
        eventually(() -> assertThat(errorsIn(project))
                .singleElement()
                .satisfies(marker ->
                        assertThat(marker.getAttribute(IMarker.MESSAGE, "")).contains("2x3", "4x3")));
        editor.awaitErrors(1);
        assertThat(ui(editor.part()::isDirty)).isTrue();

        User.press("Up", "ctrl+1");
        eventually(() -> assertThat(Widgets.popUpTexts()).first().asString().containsIgnoringCase("transpose"));
        Screenshots.take("quick-fix");
        User.press("Return");
        editor.awaitText("def f(a: tensor[2x3], b: tensor[4x3]) = a @ transpose(b)\n");
        editor.awaitErrors(0);

        User.press("ctrl+alt+p");
        Editor ptx = Editor.awaitActive("main.ptx");
        assertThat(ui(ptx::text)).contains(".target sm_80", ".entry");
        assertThat(project.getFile("src-gen/main.ptx").isDerived()).isTrue();
        assertThat(ui(() -> ptx.styleAt(".entry").foreground)).isNotNull();
        Screenshots.take("generated-ptx");
    }

    @Test
    void runsTheCompilerThatTheSiteInstalled() throws CoreException {
        edit("print [1]\n");
        Path installation = IPath.fromOSString(
                        Platform.getInstallLocation().getURL().getPath())
                .toPath();
        assertThat(ServerProcess.await().process().info().command())
                .contains(installation
                        .resolve("plugins/org.mg.dsl.ui.linux.x86_64_"
                                + Platform.getBundle(PLUGIN).getVersion() + "/mgc/java/bin/java")
                        .toString());
    }
}
