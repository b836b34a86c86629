package org.mg.dsl.ui.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.eclipse.swt.graphics.Point;

/** Real key presses and clicks, through the X server. They arrive a little later, so wait for their effect. */
public final class User {
    private User() {}

    /** Keys as xdotool names them, such as {@code ctrl+shift+f}. */
    public static void press(String... keys) {
        for (String key : keys) {
            run("xdotool", "key", key);
        }
    }

    public static void type(String text) {
        run("xdotool", "type", "--", text);
    }

    public static void enter(String line) {
        type(line);
        press("Return");
    }

    /** In two steps, since a pointer that jumps is not taken for one that moves. */
    public static void point(Point at) {
        run("xdotool", "mousemove", Integer.toString(at.x - 1), Integer.toString(at.y));
        run("xdotool", "mousemove", Integer.toString(at.x), Integer.toString(at.y));
    }

    /** At the window's title. */
    public static void pointAway() {
        point(new Point(700, 5));
    }

    public static void click(Point at) {
        point(at);
        run("xdotool", "click", "1");
    }

    public static void doubleClick(Point at) {
        point(at);
        run("xdotool", "click", "--repeat", "2", "--delay", "60", "1");
    }

    /** Answers GTK's file dialog, which SWT does not list. */
    public static void saveAs(Path file) {
        run(
                "timeout",
                "60",
                "xdotool",
                "search",
                "--sync",
                "--onlyvisible",
                "--name",
                "^Save As$",
                "windowactivate",
                "--sync",
                "sleep",
                "1");
        press("ctrl+a");
        enter(file.toString());
    }

    public static void holding(String key, Runnable action) {
        run("xdotool", "keydown", key);
        try {
            action.run();
        } finally {
            run("xdotool", "keyup", key);
        }
    }

    static void run(String... command) {
        try {
            assertThat(new ProcessBuilder(command).inheritIO().start().waitFor())
                    .as(String.join(" ", command))
                    .isZero();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
