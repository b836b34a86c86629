package org.mg.dsl.ui.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mg.dsl.ui.tests.driver.Launches.awaitConsole;
import static org.mg.dsl.ui.tests.driver.UiThread.await;
import static org.mg.dsl.ui.tests.driver.UiThread.eventually;
import static org.mg.dsl.ui.tests.driver.UiThread.inUi;
import static org.mg.dsl.ui.tests.driver.UiThread.page;
import static org.mg.dsl.ui.tests.driver.UiThread.ui;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Control;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mg.dsl.ui.tests.driver.Editor;
import org.mg.dsl.ui.tests.driver.InWorkbench;
import org.mg.dsl.ui.tests.driver.Launches;
import org.mg.dsl.ui.tests.driver.Menus;
import org.mg.dsl.ui.tests.driver.Screenshots;
import org.mg.dsl.ui.tests.driver.ServerProcess;
import org.mg.dsl.ui.tests.driver.User;
import org.mg.dsl.ui.tests.driver.Widgets;

@ExtendWith(Launches.class)
class LiveAndPicturesTest extends InWorkbench {
    static final String CURVE = """
            let w = [4, 1]
            for step in range(300) {
              let loss = sum(w ** 2)
              let w = w - 0.01 * grad(loss, w)
              plot "Loss & more", loss
            }
            let a = normal(1, 700, 700)
            print sum(a @ a @ a)
            save "w.npy", w
            """;

    @AfterEach
    void closeThePictures() {
        inUi(() -> page().resetPerspective());
    }

    @Test
    void liveValuesFollowAnEditAndARestartAndSaveNothing() throws Exception {
        Editor editor = edit(CURVE);
        Widgets.clickTool(Widgets.window(), "Live Values");
        try {
            eventually(() -> assertThat(editor.minings())
                    .anyMatch(mining -> mining.endsWith("▸ [4, 1]"))
                    .anyMatch(mining -> mining.matches(".*▸ .*█.*▁")));
            editor.caretAt("4, 1]");
            User.type("7");
            eventually(() -> assertThat(editor.minings()).anyMatch(mining -> mining.endsWith("▸ [74, 1]")));

            Control pictures = await(() -> Widgets.shown(PLUGIN + ".pictures"));
            Widgets.push(pictures, "Log scale");
            Path exported = project.getLocation().toPath().getParent().resolve("loss.svg");
            Widgets.push(pictures, "Export...");
            User.saveAs(exported);
            eventually(() -> assertThat(exported).content(UTF_8).contains(">Loss &amp; more<", ">0.1<"));
            Files.delete(exported);
            Screenshots.take("live");

            ServerProcess.await().kill();
            editor.caretAt("74, 1]");
            User.type("2");
            eventually(() -> assertThat(editor.minings()).anyMatch(mining -> mining.endsWith("▸ [274, 1]")));
        } finally {
            Widgets.clickTool(Widgets.window(), "Live Values");
        }

        eventually(() -> assertThat(editor.minings()).isNotEmpty().noneMatch(mining -> mining.contains("▸")));
        ProcessHandle server = ServerProcess.await().process();
        eventually(() -> assertThat(server.children()).isEmpty());
        assertThat(project.getFile("w.npy").getLocation().toPath()).doesNotExist();
    }

    @Test
    void aRunShowsItsCurveAsItGrows() throws CoreException {
        Menus.choose(Menus.ofExplorer(write("main.mg", """
                let level = [0]
                while true {
                  let level = level + 1 + 0 * max(sort(normal(level[0], 200000)))
                  plot "Level", sin(level / 9)
                }
                """)), "Run As", "Mountain Goat Program");

        Canvas curve = await(() -> Widgets.first(Widgets.shown(PLUGIN + ".pictures"), Canvas.class));
        List<RGB> early = await(() -> {
            assertThat(Set.copyOf(Screenshots.coloursOf(curve))).hasSizeGreaterThan(20);
            return Screenshots.coloursOf(curve);
        });
        eventually(() -> assertThat(Screenshots.coloursOf(curve).equals(early)).isFalse());
    }

    @Test
    void aProfilePutsEachLinesShareInTheGutterUntilAnEdit() throws CoreException {
        Editor editor = edit(CURVE);
        int plain =
                ui(() -> Widgets.all(editor.viewer().getControl(), Canvas.class).size());
        Menus.choose(Menus.ofExplorer(project.getFile("main.mg")), "Profile As", "Mountain Goat Program");

        awaitConsole("%");
        Canvas column = await(() -> {
            List<Canvas> columns = Widgets.all(editor.viewer().getControl(), Canvas.class);
            assertThat(columns).hasSize(plain + 1);
            return Stream.of(columns.toArray(Canvas[]::new))
                    .filter(candidate -> candidate.getChildren().length == 0 && !(candidate instanceof StyledText))
                    .filter(candidate -> Screenshots.coloursOf(candidate).stream()
                            .anyMatch(colour -> colour.red == 255 && colour.blue < 200))
                    .findAny()
                    .orElseThrow();
        });
        await(() -> Widgets.first(Widgets.shown(PLUGIN + ".pictures"), Canvas.class));
        Screenshots.take("profile");

        editor.caretAtEnd();
        User.type(" ");
        eventually(() -> assertThat(column.isDisposed()).isTrue());
    }
}
