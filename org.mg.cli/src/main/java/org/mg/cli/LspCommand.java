package org.mg.cli;

import java.util.Optional;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.dsl.ide.MgLanguageServer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "lsp",
        description = "Serve an editor over standard input and output.",
        footerHeading = "%nExamples:%n",
        footer = {"  mgc lsp  # the command to give your editor's LSP client"})
final class LspCommand implements Subcommand {
    /** Editors pass this by habit. */
    @Option(names = "--stdio", hidden = true)
    boolean stdio;

    @Option(names = "--clientProcessId", paramLabel = "PID", description = "End when this process does.")
    Optional<Long> clientProcess = Optional.empty();

    private final Console console;

    LspCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() {
        console.shortenLibraryLogs();
        return MgLanguageServer.serve(
                console.in(),
                console.out(),
                LibraryCache.ofUser(console.environment()).folder(),
                clientProcess.flatMap(ProcessHandle::of),
                LiveCommand::commandLine);
    }
}
