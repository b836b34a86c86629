package org.mg.dsl.ui.launch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.ResourcesPlugin;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.debug.core.DebugPlugin;
import org.eclipse.debug.core.ILaunchConfiguration;
import org.eclipse.debug.core.ILaunchConfigurationWorkingCopy;
import org.mg.dsl.ui.MgPlugin;
import org.mg.dsl.ui.Settings;
import org.mg.dsl.ui.documents.WorkspaceFiles;

/** What a launch configuration says: the source's path in the workspace, the device, and more arguments for mgc. */
record LaunchSettings(String path, String device, String arguments) {
    static final String LAUNCH_TYPE = MgPlugin.ID + ".program";

    static final String TEST_LINE = MgPlugin.ID + ".testLine";
    private static final String PATH = MgPlugin.ID + ".path";
    private static final String DEVICE = MgPlugin.ID + ".device";
    private static final String ARGUMENTS = MgPlugin.ID + ".arguments";

    static LaunchSettings of(IFile file) {
        return new LaunchSettings(file.getFullPath().toString(), Settings.device(), "");
    }

    static LaunchSettings of(ILaunchConfiguration configuration) throws CoreException {
        return new LaunchSettings(
                configuration.getAttribute(PATH, ""),
                configuration.getAttribute(DEVICE, Settings.device()),
                configuration.getAttribute(ARGUMENTS, ""));
    }

    void writeTo(ILaunchConfigurationWorkingCopy configuration) {
        configuration.setAttribute(PATH, path);
        configuration.setAttribute(DEVICE, device);
        configuration.setAttribute(ARGUMENTS, arguments.isBlank() ? null : arguments);
        configuration.setAttribute(DebugPlugin.ATTR_CONSOLE_ENCODING, UTF_8.name());
        configuration.setMappedResources(file().stream().toArray(IResource[]::new));
    }

    /** What follows the file on the command line. A {@code --device} among the arguments wins. */
    List<String> flags() {
        List<String> typed = words();
        return typed.stream().anyMatch(word -> word.matches("--device(=.*)?"))
                ? typed
                : Stream.concat(Stream.of("--device", device), typed.stream()).toList();
    }

    List<String> words() {
        return List.of(DebugPlugin.parseArguments(arguments));
    }

    LaunchSettings profiled() {
        return new LaunchSettings(path, "cpu", arguments + " --profile");
    }

    Optional<IFile> file() {
        return Optional.ofNullable(ResourcesPlugin.getWorkspace().getRoot().findMember(path))
                .filter(WorkspaceFiles::isSource)
                .map(IFile.class::cast);
    }
}
