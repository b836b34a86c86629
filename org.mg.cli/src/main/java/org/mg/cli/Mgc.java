package org.mg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.AddressSpace;
import org.mg.dsl.util.DeepStack;
import org.mg.dsl.util.Resources;
import org.mg.gpu.DeviceException;
import org.mg.runtime.RunFailure;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code mgc} command: finds the subcommand, and turns whatever goes wrong into one line and a status. */
@Command(
        name = "mgc",
        description = "The Mountain Goat compiler.",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = Mgc.Version.class,
        footer =
                "%n'mgc COMMAND --help' gives a command's flags and examples.%n%nStatus: 0 fine, 1 compile errors or failed tests, 2 bad usage, an unreadable%nfile or no GPU, 134 a failed run-time check, 70 a bug in mgc.")
public final class Mgc {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            description = "Show the version.")
    boolean version;

    @Option(
            names = "--debug",
            scope = ScopeType.INHERIT,
            description = "Verify the IR after each pass, and show a stack trace for a bug in mgc.")
    boolean debug;

    private final Console console;

    private Mgc(Console console) {
        this.console = console;
    }

    public static void main(String[] arguments) {
        FrontEnd.startInBackground();
        Console console = Console.ofProcess();
        // A library that prints must not corrupt a program's output or the language server's.
        System.setOut(System.err);
        System.exit(run(console, given(arguments)));
    }

    /** mgc.exe passes them in the environment, since Java on Windows loses letters of its command line. */
    private static String[] given(String[] arguments) {
        return arguments.length == 2 && arguments[0].equals("--arguments-in-environment")
                ? IntStream.rangeClosed(1, Integer.parseInt(arguments[1]))
                        .mapToObj(i -> requireNonNull(System.getenv("MGC_ARGUMENT_" + i))
                                .substring(1))
                        .toArray(String[]::new)
                : arguments;
    }

    public static int run(Console console, String... arguments) {
        return DeepStack.call(() -> new Mgc(console).execute(arguments));
    }

    Console console() {
        return console;
    }

    private int execute(String... arguments) {
        try {
            CommandLine commands = commands(arguments);
            CommandLine.ParseResult parsed = commands.parseArgs(arguments);
            if (CommandLine.printHelpIfRequested(parsed)) {
                return Exit.OK;
            }
            if (!parsed.hasSubcommand()) {
                commands.usage(console.err());
                return Exit.USAGE;
            }
            return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run();
        } catch (RuntimeException | Error failure) {
            return explain(failure);
        }
    }

    /** A parser for these arguments. Without any, it knows every command. */
    CommandLine commands(String... arguments) {
        CommandLine commands = new CommandLine(this);
        subcommands(arguments).forEach(commands::addSubcommand);
        return commands.setCaseInsensitiveEnumValuesAllowed(true)
                .setOverwrittenOptionsAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true));
    }

    /** Only the one that is asked for, if that is plain: reading the options of all is slow. */
    private List<Subcommand> subcommands(String... arguments) {
        List<Subcommand> all = List.of(
                new RunCommand(this),
                new TestCommand(this),
                new BenchCommand(this),
                new CheckCommand(console),
                new FmtCommand(console),
                new TextCommands.LlvmCommand(this),
                new TextCommands.PtxCommand(this),
                new TextCommands.IrCommand(this),
                new TextCommands.MlirCommand(this),
                new OptCommand(this),
                new BuildCommand(this),
                new LibCommand(this),
                new LspCommand(console),
                new DapCommand(console),
                new LiveCommand(console),
                new PythonCommand(console),
                new DoctorCommand(console),
                new CompletionCommand(this));
        return all.stream()
                .filter(command -> arguments.length > 0
                        && requireNonNull(command.getClass().getAnnotation(Command.class))
                                .name()
                                .equals(arguments[0]))
                .findFirst()
                .map(List::of)
                .orElse(all);
    }

    private int explain(Throwable failure) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case Exit exit when message.isEmpty() -> exit.status();
            case Exit exit -> {
                fail(exit.status(), message);
                exit.details().lines().forEach(console.err()::println);
                yield exit.status();
            }
            case ParameterException usage -> fail(Exit.USAGE, UsageMessages.of(usage));
            case ToolchainException _ -> fail(Exit.USAGE, message);
            case DiagnosticException refusal -> {
                console.report(List.of(refusal.diagnostic()));
                yield Exit.COMPILE_ERRORS;
            }
            case DeviceException device
            when device.kind() == DeviceException.Kind.DEVICE_MISSING -> fail(Exit.USAGE, message);
            case DeviceException _ -> {
                console.err().println("mg.gpu: " + message);
                yield Exit.FAILED_CHECK;
            }
            case RunFailure _ -> {
                console.err().println(message);
                yield Exit.FAILED_CHECK;
            }
            case UncheckedIOException _ when message.matches(".*(Broken pipe|The pipe).*") -> Exit.BROKEN_PIPE;
            case UncheckedIOException output ->
                fail(
                        Exit.USAGE,
                        "cannot write the output: "
                                + UnreadableFileException.describe(requireNonNull(output.getCause())));
            case OutOfMemoryError _, StackOverflowError _
            when AddressSpace.limit().isPresent() ->
                fail(Exit.USAGE, "ulimit -v or -d leaves too little memory to compile this; raise the limit");
            case OutOfMemoryError _ ->
                fail(Exit.USAGE, "not enough memory to compile this; MGC_JAVA_OPTS=-Xmx8g gives more");
            default -> {
                if (debug) {
                    failure.printStackTrace(console.err());
                }
                yield fail(Exit.BUG, "this is a bug in mgc (--debug shows where): " + failure);
            }
        };
    }

    private int fail(int status, String message) {
        console.err().println("mgc: " + message.replaceAll("\\R", " "));
        return status;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "mgc " + Resources.text(Mgc.class, "version.txt").strip()
            };
        }
    }
}
