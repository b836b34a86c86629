package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IStatus;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.Shell;
import org.junit.jupiter.api.Test;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.ServerProcess;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class GenerateTest extends InWorkbench {
    private static final String SOURCE = "def blend(a: tensor[n], b: tensor[n]) = a * b\n";

    @Test
    void theExplorersMenuGeneratesFromAClosedFile() throws CoreException {
        IFile source = write("models/blend.mg", SOURCE);
        preferences.setValue("architecture", "sm_90");
        Menus.choose(Menus.ofExplorer(source), "Generate PTX");
        assertThat(ui(Editor.awaitActive("blend.ptx")::text)).contains(".target sm_90", ".entry");
        assertThat(project.getFile("src-gen/models/blend.ptx").isDerived()).isTrue();
    }

    @Test
    void theEditorsMenuGeneratesLlvm() throws CoreException {
        edit(SOURCE);
        Menu menu = Menus.ofFocus();
        Screenshots.take("editor-menu");
        Menus.choose(menu, "Generate LLVM IR");
        assertThat(ui(Editor.awaitActive("main.ll")::text)).contains("define", "fmul");
        assertThat(project.getFile("src-gen/main.ll").isDerived()).isTrue();
    }

    @Test
    void theToolbarReplacesAnOlderFile() throws CoreException {
        IFile output = write("src-gen/main.ptx", "old");
        edit(SOURCE);
        Widgets.clickTool(Widgets.window(), "Generate PTX");
        Editor.awaitActive("main.ptx");
        assertThat(output.readString()).contains(".entry");
        assertThat(output.isDerived()).isTrue();
    }

    @Test
    void errorsAreReportedAndLeaveTheOldFile() throws CoreException {
        IFile output = write("src-gen/main.ll", "old");
        edit(SOURCE + "print missing\n");
        User.press("ctrl+alt+i");
        Shell dialog = Widgets.awaitDialog("Generate LLVM IR");
        assertThat(ui(() -> Widgets.texts(dialog)))
                .anyMatch(text -> text.contains("main.mg") && text.contains("missing"));
        Screenshots.take("generate-refused");
        Widgets.close(dialog, "OK");
        assertThat(output.readString()).isEqualTo("old");
    }

    @Test
    void theJobCanBeCancelled() throws CoreException {
        edit(SOURCE + "print missing\n").awaitErrors(1);
        ServerProcess.await().frozenDuring(() -> {
            User.press("ctrl+alt+p");
            Job job = await(() -> Stream.of(Job.getJobManager().find(null))
                    .filter(candidate ->
                            candidate.getName().equals("Generate PTX") && candidate.getState() == Job.RUNNING)
                    .findAny()
                    .orElseThrow());
            job.cancel();
            eventually(() ->
                    assertThat(job.getResult()).extracting(IStatus::getSeverity).isEqualTo(IStatus.CANCEL));
        });
        assertThat(project.getFolder("src-gen").exists()).isFalse();
    }
}
