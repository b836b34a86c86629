package org.mg.dsl.ui.tests.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;

/** The {@code mgc lsp} that this workbench has started. */
public record ServerProcess(ProcessHandle process) {
    public static ServerProcess await() {
        return UiThread.await(() -> {
            assertThat(running()).hasSize(1);
            return running().getFirst();
        });
    }

    public static List<ServerProcess> running() {
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").endsWith("mgc.jar lsp"))
                .map(ServerProcess::new)
                .toList();
    }

    public long pid() {
        return process.pid();
    }

    public void kill() {
        process.destroyForcibly();
        process.onExit().join();
    }

    /** The server neither reads nor answers until the steps are over. */
    public void frozenDuring(Runnable steps) {
        User.run("kill", "-STOP", Long.toString(pid()));
        try {
            steps.run();
        } finally {
            if (process.isAlive()) {
                User.run("kill", "-CONT", Long.toString(pid()));
            }
        }
    }
}
