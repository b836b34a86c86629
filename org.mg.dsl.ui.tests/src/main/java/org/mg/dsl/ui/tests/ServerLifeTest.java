package org.mg.dsl.ui.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Pane;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.ServerProcess;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

class ServerLifeTest extends InWorkbench {
    @Test
    void aServerKilledMidEditIsReplacedAndGetsEveryUnsavedText() throws CoreException {
        Editor library = Editor.open(write("lib.mg", ""));
        User.type("def unsaved(a) = a\n");
        library.awaitText("def unsaved(a) = a\n");
        Editor main = edit("import \"lib.mg\"\n");
        main.caretAtEnd();
        User.type("print unsaved([1]) + mis");
        eventually(() -> assertThat(main.marked(Editor.ERROR)).containsExactly("mis"));

        ServerProcess doomed = ServerProcess.await();
        doomed.frozenDuring(() -> {
            User.type("si");
            eventually(() -> assertThat(main.text()).endsWith("missi"));
            doomed.kill();
        });
        User.type("ng + lost");
        main.awaitText("import \"lib.mg\"\nprint unsaved([1]) + missing + lost");
        eventually(() -> assertThat(main.marked(Editor.ERROR)).containsExactly("missing", "lost"));
        assertThat(ServerProcess.await()).isNotEqualTo(doomed);
        assertThat(ui(Widgets::popUps)).isEmpty();
    }

    @Test
    void thePreferencePageReplacesAServerThatHangs() throws CoreException {
        Editor editor = edit("print missing\n");
        editor.awaitErrors(1);
        ServerProcess hung = ServerProcess.await();
        hung.frozenDuring(() -> {
            User.type("#");
            editor.awaitText("#print missing\n");
            Shell dialog = Widgets.openPreferences(PLUGIN + ".preferences");
            Widgets.push(dialog, "Restart Server");
            editor.awaitErrors(0);
            Widgets.close(dialog, "Cancel");
            eventually(() -> assertThat(hung.process().isAlive()).isFalse());
        });
    }

    @Test
    void aFrozenServerFreezesNothing() throws CoreException {
        // More than a pipe holds, so that even writing to the server blocks.
        String source = "let a = ones(2)\nprint missing + a\n" + "# padding padding padding\n".repeat(4000);
        Editor editor = edit(source);
        editor.awaitErrors(1);
        Pane.show("ptxView");
        ServerProcess.await().frozenDuring(() -> {
            for (String key :
                    List.of("ctrl+1", "F2", "F3", "ctrl+shift+f", "alt+shift+r", "ctrl+shift+space", "ctrl+space")) {
                editor.caretAt("nes(2)");
                String before = ui(editor::text);
                User.press(key, "Escape", "Home", "space");
                eventually(() -> assertThat(editor.text()).hasSize(before.length() + 1));
            }
            User.press("ctrl+s");
            eventually(() -> assertThat(editor.part().isDirty()).isFalse());
        });
        editor.select("missing");
        User.type("a");
        editor.awaitErrors(0);
    }

    @Test
    void aServerThatCannotStartIsReportedOnce(@TempDir Path folder) throws CoreException, IOException {
        Path broken = script(folder, "echo 'mgc: needs a JDK' >&2; exit 2");
        Editor editor = edit("");
        try {
            chooseCompiler(broken.toString());
            Shell message = awaitMessage();
            assertThat(ui(() -> Widgets.texts(message)))
                    .anyMatch(text -> text.contains("could not start") && text.contains("needs a JDK"));
            Screenshots.take("cannot-start");
            Widgets.close(message, "OK");

            Editor.open(write("second.mg", "print [1]\n"));
            editor.caretAtEnd();
            User.type("print missing");
            User.press("ctrl+s");
            eventually(() -> assertThat(project.getFile("main.mg").readString()).isEqualTo("print missing"));
            Pane ptx = Pane.show("ptxView");
            eventually(() -> assertThat(ptx.status()).contains("could not start"));
            assertThat(ui(Widgets::popUps)).isEmpty();
        } finally {
            chooseCompiler("");
        }
        editor.awaitErrors(1);
    }

    @Test
    void aServerThatKeepsDyingIsGivenUp(@TempDir Path folder) throws CoreException, IOException {
        String greeting = "{\"jsonrpc\":\"2.0\",\"id\":\"1\",\"result\":{\"capabilities\":{}}}";
        // It answers the first request, and dies when it is sent a document.
        Path brittle = script(folder, """
                read -r header
                printf 'Content-Length: %d\\r\\n\\r\\n%s'
                grep -q didOpen
                echo 'out of memory' >&2
                """.formatted(greeting.length(), greeting));
        Editor editor = edit("print missing\n");
        Editor.open(write("second.mg", ""));
        try {
            chooseCompiler(brittle.toString());
            Shell message = awaitMessage();
            assertThat(ui(() -> Widgets.texts(message)))
                    .anyMatch(text -> text.contains("keeps stopping") && text.contains("out of memory"));
            Widgets.close(message, "OK");
        } finally {
            chooseCompiler("");
        }
        editor.caretAtEnd();
        User.type("print absent");
        editor.awaitErrors(2);
    }

    private static Path script(Path folder, String body) throws IOException {
        Path file = Files.writeString(folder.resolve("mgc"), "#!/bin/sh\n" + body);
        assertThat(file.toFile().setExecutable(true)).isTrue();
        return file;
    }

    private static Shell awaitMessage() {
        return await(() -> Widgets.popUps().stream()
                .filter(shell -> shell.getText().equals("Mountain Goat"))
                .findAny()
                .orElseThrow());
    }

    private static void chooseCompiler(String path) {
        Shell dialog = Widgets.openPreferences(PLUGIN + ".preferences");
        inUi(() -> Widgets.all(dialog, Text.class).getLast().setText(path));
        Widgets.close(dialog, "Apply and Close");
    }
}
