package org.mg.workbench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.eclipse.equinox.launcher.Main;

/**
 * Starts Eclipse for the {@code mg-workbench} script. Switch Workspace and Restart leave new arguments for a native
 * launcher, which the product lacks, so this writes them to a file from which the script starts it again.
 */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) throws IOException {
        int status = new Main().run(arguments);
        Files.writeString(Path.of(System.getProperty("mg.nextArguments")), System.getProperty("eclipse.exitdata", ""));
        System.exit(status);
    }
}
