package org.mg.dsl.ui.server;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.runtime.FileLocator;
import org.eclipse.core.runtime.IPath;
import org.eclipse.core.runtime.Platform;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Settings;

/** Command lines for the compiler that the preferences name, or else for the one that the update site installed. */
public final class MgcProcess {
    private MgcProcess() {}

    public static List<String> command(List<String> arguments) throws IOException {
        return Stream.concat(launcher().stream(), arguments.stream()).toList();
    }

    /** The file's path from its project, in a form that {@code mgc} cannot take for a flag. */
    public static String argument(IFile file) {
        IPath location = file.getLocation();
        IPath project = file.getProject().getLocation();
        if (!project.isPrefixOf(location)) {
            return location.toOSString();
        }
        String path = location.makeRelativeTo(project).toOSString();
        return Character.isLetterOrDigit(path.codePointAt(0)) ? path : "./" + path;
    }

    /** Ends the process, and whatever tools it has started. */
    public static void kill(Process process) {
        List<ProcessHandle> tools = process.descendants().toList();
        process.toHandle().destroyForcibly();
        tools.forEach(ProcessHandle::destroyForcibly);
    }

    private static List<String> launcher() throws IOException {
        String chosen = Settings.compiler();
        if (!chosen.isBlank()) {
            return List.of(chosen);
        }
        boolean isWindows = Platform.OS.isWindows();
        URL bundled = FileLocator.find(
                MgPlugin.get().getBundle(), IPath.forPosix(isWindows ? "mgc/bin/mgc.exe" : "mgc/bin/mgc"));
        if (bundled == null) {
            throw new IOException("No mgc is installed for this kind of machine.");
        }
        // Eclipse does not escape its file URLs.
        String program = new File(FileLocator.toFileURL(bundled).getPath()).getPath();
        // Through the shell, since an installer may have lost the run bits.
        return isWindows ? List.of(program) : List.of("sh", program);
    }
}
