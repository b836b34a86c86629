package org.mg.cli;

import java.util.Optional;
import org.mg.codegen.toolchain.LibraryBuilder;
import org.mg.codegen.toolchain.LibraryCache;
import org.mg.debug.dap.DebugAdapter;
import picocli.CommandLine.Command;

@Command(
        name = "dap",
        description = "Serve an editor's debugger over standard input and output.",
        footerHeading = "%nExamples:%n",
        footer = {"  mgc dap  # the command to give your editor's DAP client"})
final class DapCommand implements Subcommand {
    private final Console console;

    DapCommand(Console console) {
        this.console = console;
    }

    @Override
    public int run() {
        console.shortenLibraryLogs();
        LibraryBuilder builder =
                new LibraryBuilder(Optional.of(LibraryCache.ofUser(console.environment())), Optional.empty());
        DebugAdapter.serve(console.in(), console.out(), TracedRun.checker(builder));
        return Exit.OK;
    }
}
