package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.Launches.awaitConsole;
import static org.mg.dsl.ui.tests.driver.Launches.process;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IProject;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.debug.core.model.IProcess;
import org.eclipse.debug.ui.DebugUITools;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.eclipse.ui.console.IConsoleConstants;
import org.eclipse.ui.console.IConsoleView;
import org.eclipse.ui.console.TextConsole;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Launches;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

@ExtendWith(Launches.class)
class RunTest extends InWorkbench {
    @Test
    void runAsShowsTheOutputInTheConsole() throws CoreException {
        run(write("a folder/größe.mg", "print \"größe\", [[2, 3]] @ [[4], [5]]\n"));
        awaitConsole("größe [[23]]");
        eventually(() -> assertThat(process().getExitValue()).isZero());
        assertThat(process().getAttribute(IProcess.ATTR_CMDLINE)).endsWith("--device cpu");
    }

    @Test
    void theDeviceIsChosenInTheLaunchConfiguration() throws CoreException {
        IFile file = write("main.mg", "print [6] * 7\n");
        Shell dialog = newConfiguration(file);
        Combo device = await(() -> Widgets.first(dialog, Combo.class));
        assertThat(ui(device::getItems)).containsExactlyInAnyOrder("cpu", "cuda", "sim", "reference");
        inUi(() -> Widgets.choose(device, "reference"));
        Screenshots.take("run-configuration");
        Widgets.close(dialog, "Run");
        awaitConsole("42");
        assertThat(process().getAttribute(IProcess.ATTR_CMDLINE)).endsWith("main.mg --device reference");

        run(file);
        eventually(
                () -> assertThat(Launches.manager().getLaunchConfigurations()).hasSize(1));
        eventually(() -> assertThat(process().isTerminated()).isTrue());
    }

    @Test
    void argumentsSetParamsAndFlagsOnTheSimulator() throws CoreException {
        IFile file = write("main.mg", "param steps = 1\nparam name = \"\"\nprint name, sum(ones(3) * steps) / 7\n");
        Shell dialog = newConfiguration(file);
        Combo device = await(() -> Widgets.first(dialog, Combo.class));
        inUi(() -> {
            Widgets.choose(device, "sim");
            Widgets.all(device.getParent(), Text.class).getLast().setText("steps=14 \"name=a b\" --print json");
        });
        Screenshots.take("run-arguments");
        Widgets.close(dialog, "Run");

        awaitConsole("[\"a b\", {\"shape\": [], \"data\": [6.0]}]");
        assertThat(process().getAttribute(IProcess.ATTR_CMDLINE)).contains("--device sim");
    }

    @Test
    void anotherProjectsUnsavedFileIsLeftAlone() throws CoreException {
        IProject other = workspace.getProject("other");
        other.create(null);
        other.open(null);
        other.getFile("draft.mg").create(new byte[0], IResource.NONE, null);
        Editor draft = Editor.open(other.getFile("draft.mg"));
        User.type("# unsaved");
        draft.awaitText("# unsaved");

        run(write("main.mg", "print [6] * 7\n"));

        awaitConsole("42");
        assertThat(ui(draft.part()::isDirty)).isTrue();
    }

    @Test
    void theStopButtonEndsAProgram() throws CoreException {
        run(write("main.mg", """
                print "started"
                let a = normal(1, 8, 8)
                for i in range(1000000000000) {
                  let a = tanh(a @ a)
                }
                print a
                """));
        awaitConsole("started");
        ProcessHandle program = Launches.handle();
        assertThat(program.isAlive()).isTrue();
        Widgets.clickTool(Widgets.window(), "Terminate");
        eventually(() -> assertThat(program.isAlive()).isFalse());
    }

    @Test
    void aCompileErrorLinksToItsLine() throws CoreException {
        run(write("a folder/main.mg", "let a = [1]\nprint a + missing\n"));
        clickLink("a folder/main.mg:2");
        Editor editor = Editor.awaitActive("main.mg");
        eventually(() -> assertThat(editor.selection().getStartLine()).isEqualTo(1));
    }

    @Test
    void aFailedCheckLinksToItsColumn() throws CoreException {
        run(write("main.mg", "def square(a: tensor[?x?]) = a @ a\nprint square(ones(2, 3))\n"));
        clickLink("main.mg:1:");
        Editor editor = Editor.awaitActive("main.mg");
        eventually(() ->
                assertThat(editor.selection().getOffset()).isBetween(editor.offsetOf("a @ a"), editor.offsetOf("@ a")));
        Screenshots.take("console");
    }

    private static Shell newConfiguration(IFile file) {
        Menus.choose(Menus.ofExplorer(file), "Run As", "Run Configurations");
        Shell dialog = Widgets.awaitDialog("Run Configurations");
        Widgets.selectRow(dialog, "Mountain Goat Program");
        Widgets.clickTool(dialog, "New launch configuration");
        return dialog;
    }

    private static void run(IFile file) {
        Menus.choose(Menus.ofExplorer(file), "Run As", "Mountain Goat Program");
    }

    private static void clickLink(String place) {
        StyledText console = awaitConsole(place);
        eventually(() -> assertThat(process().isTerminated()).isTrue());
        int offset = ui(() -> console.getText().indexOf(place) + 2);
        eventually(() -> assertThat(((TextConsole) DebugUITools.getConsole(process())).getHyperlink(offset))
                .isNotNull());
        // A job scrolls the console to its end shortly after each output, and would move the link before the click.
        inUi(() -> ((IConsoleView) page().showView(IConsoleConstants.ID_CONSOLE_VIEW)).setScrollLock(true));
        eventually(() -> assertThat(Job.getJobManager().find(null))
                .noneMatch(job -> job.getName().startsWith("Reveal End")));
        User.click(ui(() -> {
            console.setTopIndex(0);
            return Widgets.locate(console, offset);
        }));
    }
}
