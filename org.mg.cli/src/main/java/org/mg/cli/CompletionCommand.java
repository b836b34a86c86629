package org.mg.cli;

import java.util.List;
import java.util.Locale;
import java.util.stream.StreamSupport;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

@Command(
        name = "completion",
        description = "Print a script that completes mgc's commands in bash and zsh.",
        footerHeading = "%nExamples:%n",
        footer = "  source <(mgc completion)  # in this shell")
final class CompletionCommand implements Subcommand {
    private final Mgc mgc;

    CompletionCommand(Mgc mgc) {
        this.mgc = mgc;
    }

    @Override
    public int run() {
        CommandLine commands = mgc.commands();
        commands.getSubcommands().values().forEach(command -> lowerChoices(command.getCommandSpec()));
        // zsh would end a folder with a space. When it is offered nothing, it completes files by itself.
        String script =
                AutoComplete.bash("mgc", commands).replace("compgen -f ", "[ -n \"${ZSH_VERSION-}\" ] || compgen -f ");
        mgc.console().print(script);
        return Exit.OK;
    }

    /** picocli offers an enum's constants as Java spells them. */
    private static void lowerChoices(CommandSpec command) {
        for (OptionSpec option : List.copyOf(command.options())) {
            if (option.completionCandidates() != null) {
                List<String> choices = StreamSupport.stream(
                                option.completionCandidates().spliterator(), false)
                        .map(choice -> choice.toLowerCase(Locale.ROOT))
                        .toList();
                command.remove(option)
                        .addOption(
                                option.toBuilder().completionCandidates(choices).build());
            }
        }
    }
}
