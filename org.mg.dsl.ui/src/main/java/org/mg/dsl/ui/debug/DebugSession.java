package org.mg.dsl.ui.debug;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.debug.core.DebugEvent;
import org.eclipse.debug.core.ILaunch;
import org.eclipse.debug.ui.IDebugUIConstants;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.mg.dsl.ui.Ui;
import org.mg.dsl.ui.server.Answers;
import org.mg.dsl.ui.server.ServerException;

/** One program in {@code mgc dap}: whether it runs or is stopped, and where. No method waits for the adapter. */
public final class DebugSession {
    private final ILaunch launch;
    private final Path program;
    private final AdapterProcess console;
    private final MgDebugger adapter;
    private final Future<Void> listening;
    private final CompletableFuture<Object> ended = new CompletableFuture<>();
    private final DebugTarget target = new DebugTarget(this);
    private final ProgramThread thread = new ProgramThread(this);
    private volatile State state = new State.Running(false);

    sealed interface State {
        record Running(boolean isStepping) implements State {}

        /** The failure is empty if nothing has gone wrong. */
        record Stopped(List<Frame> frames, String failure) implements State {}

        record Ended() implements State {}
    }

    public DebugSession(ILaunch launch, Path program, Process process) throws IOException {
        this.launch = launch;
        this.program = program;
        console = new AdapterProcess(process, this::evaluateInConsole);
        Launcher<MgDebugger> connection = DebugLauncher.createLauncher(
                new Events(), MgDebugger.class, process.getInputStream(), process.getOutputStream());
        adapter = connection.getRemoteProxy();
        listening = connection.startListening();
    }

    /** For the Console. */
    public Process process() {
        return console;
    }

    /** Sends the launch request, with these arguments beside the program. */
    public void start(Map<String, Object> more) {
        launch.setSourceLocator(frame -> ((Frame) frame).source());
        launch.addDebugTarget(target);
        target.fireCreationEvent();
        Thread.ofVirtual().start(this::awaitEnd);
        var client = new InitializeRequestArguments();
        client.setAdapterID("mg");
        var arguments = new HashMap<>(more);
        arguments.put("program", program.toString());
        Answers.whenDone(
                ask(remote -> remote.initialize(client))
                        .thenCompose(offered -> ask(remote -> remote.launch(arguments)))
                        .thenCompose(launched -> {
                            target.startSendingBreakpoints();
                            return ask(remote -> remote.configurationDone(new ConfigurationDoneArguments()));
                        }),
                (started, failure) -> {
                    if (failure != null && !ended.isDone()) {
                        complain(failure);
                        console.exitWith(1);
                        terminate();
                    }
                });
    }

    private void awaitEnd() {
        console.relayErrors();
        try {
            listening.get();
        } catch (InterruptedException | ExecutionException broken) {
            terminate();
        }
        state = new State.Ended();
        ended.completeExceptionally(new ServerException("The program has ended."));
        console.closeOutput();
        target.stopSendingBreakpoints();
        thread.fireTerminateEvent();
        target.fireTerminateEvent();
    }

    /** The answer fails if the adapter ends first. */
    <T> CompletableFuture<T> ask(Function<MgDebugger, CompletableFuture<T>> request) {
        CompletableFuture<T> never = ended.thenCompose(nothing -> new CompletableFuture<>());
        return ended.isDone() ? never : request.apply(adapter).applyToEither(never, Function.identity());
    }

    void move(Motion motion) {
        if (state instanceof State.Stopped before) {
            var running = new State.Running(motion.detail() != DebugEvent.CLIENT_REQUEST);
            state = running;
            thread.fireResumeEvent(motion.detail());
            Answers.whenDone(ask(motion::request), (moving, refusal) -> {
                if (refusal != null && !ended.isDone()) {
                    complain(refusal);
                    state = before;
                    thread.fireSuspendEvent(DebugEvent.CLIENT_REQUEST);
                }
            });
        }
    }

    void pause() {
        Answers.whenDone(ask(remote -> remote.pause(new PauseArguments())), (pausing, failure) -> {});
    }

    void terminate() {
        console.destroy();
    }

    State state() {
        return state;
    }

    List<Frame> frames() {
        return state instanceof State.Stopped stopped ? stopped.frames() : List.of();
    }

    ILaunch launch() {
        return launch;
    }

    Path program() {
        return program;
    }

    DebugTarget target() {
        return target;
    }

    ProgramThread thread() {
        return thread;
    }

    void complain(String problem) {
        console.printError(problem.stripTrailing() + "\n");
    }

    private void complain(Throwable failure) {
        complain(ServerException.describe(failure));
    }

    private void evaluateInConsole(String expression) {
        Frame.selected()
                .filter(frames()::contains)
                .or(() -> frames().stream().findFirst())
                .ifPresentOrElse(
                        frame -> Answers.whenDone(frame.evaluate(expression), (value, failure) -> {
                            if (failure == null) {
                                console.print(value.getValueString() + "\n");
                            } else {
                                complain(failure);
                            }
                        }),
                        () -> complain("Suspend the program to evaluate an expression."));
    }

    private final class Events implements IDebugProtocolClient {
        @Override
        public void stopped(StoppedEventArguments event) {
            Answers.whenDone(ask(remote -> remote.stackTrace(new StackTraceArguments())), (stack, failure) -> {
                if (failure == null) {
                    state = new State.Stopped(
                            Stream.of(stack.getStackFrames())
                                    .map(frame -> new Frame(DebugSession.this, frame))
                                    .toList(),
                            requireNonNullElse(event.getText(), ""));
                    announce(event.getReason());
                }
            });
        }

        private void announce(String reason) {
            if (reason.equals(StoppedEventArgumentsReason.STEP)) {
                thread.fireSuspendEvent(DebugEvent.STEP_END);
            } else {
                Ui.later(() -> Ui.bringIntoSight(IDebugUIConstants.ID_VARIABLE_VIEW));
                thread.fireSuspendEvent(DebugEvent.BREAKPOINT);
            }
        }

        @Override
        public void output(OutputEventArguments event) {
            if (OutputEventArgumentsCategory.STDERR.equals(event.getCategory())) {
                console.printError(event.getOutput());
            } else {
                console.print(event.getOutput());
            }
        }

        @Override
        public void exited(ExitedEventArguments event) {
            console.exitWith(event.getExitCode());
        }

        @Override
        public void terminated(TerminatedEventArguments event) {
            terminate();
        }
    }
}
