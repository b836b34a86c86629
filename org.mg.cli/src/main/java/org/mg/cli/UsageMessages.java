package org.mg.cli;

import java.util.Locale;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** One line for a command line that cannot be parsed. */
final class UsageMessages {
    private UsageMessages() {}

    static String of(ParameterException error) {
        String command = error.getCommandLine().getCommandSpec().qualifiedName();
        return problem(error) + " (see '" + command + " --help')";
    }

    private static String problem(ParameterException error) {
        if (error instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            boolean wantsCommand = !error.getCommandLine().getSubcommands().isEmpty();
            String what = unmatched.isUnknownOption()
                    ? "unknown option"
                    : wantsCommand ? "unknown command" : "unexpected argument";
            return what + " '" + unmatched.getUnmatched().getFirst() + "'";
        }
        if (error.getArgSpec() instanceof OptionSpec option
                && option.completionCandidates() != null
                && error.getValue() != null) {
            return option.longestName() + " takes "
                    + String.join(", ", option.completionCandidates()).toLowerCase(Locale.ROOT) + "; not '"
                    + error.getValue() + "'";
        }
        String message = String.valueOf(error.getMessage());
        return message.substring(0, 1).toLowerCase(Locale.ROOT) + message.substring(1);
    }
}
