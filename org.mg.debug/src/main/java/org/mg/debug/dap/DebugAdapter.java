package org.mg.debug.dap;

import static com.google.common.base.Strings.nullToEmpty;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.eclipse.lsp4j.debug.Capabilities;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.ContinueResponse;
import org.eclipse.lsp4j.debug.DisconnectArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.EvaluateResponse;
import org.eclipse.lsp4j.debug.ExceptionBreakMode;
import org.eclipse.lsp4j.debug.ExceptionInfoArguments;
import org.eclipse.lsp4j.debug.ExceptionInfoResponse;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.PauseArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.ScopesResponse;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsResponse;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsArguments;
import org.eclipse.lsp4j.debug.SetExceptionBreakpointsResponse;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StackTraceResponse;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.TerminateArguments;
import org.eclipse.lsp4j.debug.Thread;
import org.eclipse.lsp4j.debug.ThreadsResponse;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.VariablesResponse;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.MessageConsumer;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.jspecify.annotations.Nullable;
import org.mg.codegen.toolchain.ToolchainException;
import org.mg.debug.run.Debuggee;
import org.mg.debug.run.Debugger;
import org.mg.debug.run.Refusal;
import org.mg.debug.run.Stop;
import org.mg.dsl.source.DiagnosticException;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.UnreadableFileException;
import org.mg.dsl.util.DeepStack;
import org.mg.runtime.RunFailure;

/**
 * Debugs one program for one client. The program runs in this process, so neither can outlive the other. Requests come on
 * one thread, which hands those about a stop to the program's.
 */
public final class DebugAdapter implements IDebugProtocolServer {

    private static final int FAILED_CHECK = 134;
    private static final int CANNOT_RUN = 2;
    private static final int KILLED = 143;

    private final Debuggee.Checker checker;
    private final CompletableFuture<Void> disconnected = new CompletableFuture<>();
    private final CompletableFuture<Events> events = new CompletableFuture<>();
    private final Deque<Runnable> afterResponse = new ArrayDeque<>();
    private final BreakpointRequests breakpoints = new BreakpointRequests();
    private Numbering numbering = Numbering.USUAL;
    private boolean isConfigured;
    private @Nullable Session session;

    /** Only the program's thread uses it. */
    private @Nullable Inspection inspection;

    private record Session(Launch launch, Debugger debugger) {}

    private DebugAdapter(Debuggee.Checker checker) {
        this.checker = checker;
    }

    /** Returns when the client disconnects or goes away. The caller ends the process, and the program with it. */
    public static void serve(InputStream in, OutputStream out, Debuggee.Checker checker) {
        DebugAdapter adapter = new DebugAdapter(checker);
        Launcher<IDebugProtocolClient> launcher = new DebugLauncher.Builder<IDebugProtocolClient>()
                .setLocalService(adapter)
                .setRemoteInterface(IDebugProtocolClient.class)
                .setInput(in)
                .setOutput(out)
                .setExecutorService(Executors.newCachedThreadPool(DeepStack::newThread))
                .setExceptionHandler(
                        failure -> new ResponseError(ResponseErrorCode.RequestFailed, explain(failure), null))
                .wrapMessages(
                        consumer -> consumer instanceof RemoteEndpoint ? adapter.withFollowUps(consumer) : consumer)
                .create();
        adapter.events.complete(new Events(launcher.getRemoteProxy()));
        Future<Void> listening = launcher.startListening();
        DeepStack.newThread(() -> {
                    try {
                        Uninterruptibles.getUninterruptibly(listening);
                    } catch (ExecutionException _) {
                        // Either way no more messages will come.
                    }
                    adapter.disconnected.complete(null);
                })
                .start();
        adapter.disconnected.join();
    }

    /** The protocol wants a response before the events that its request causes. */
    private MessageConsumer withFollowUps(MessageConsumer handler) {
        return message -> {
            handler.consume(message);
            while (!afterResponse.isEmpty()) {
                afterResponse.remove().run();
            }
        };
    }

    private static String explain(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof Refusal || cause instanceof ToolchainException) {
                return String.valueOf(cause.getMessage());
            }
        }
        return switch (Throwables.getRootCause(failure)) {
            case DiagnosticException refusal ->
                refusal.diagnostic().span() + ": " + refusal.diagnostic().message();
            case UnsupportedOperationException _ -> "mgc does not offer this";
            case OutOfMemoryError _ -> "not enough memory; MGC_JAVA_OPTS=-Xmx8g gives more";
            case Throwable cause -> "this is a bug in mgc: " + cause;
        };
    }

    private CompletableFuture<@Nullable Void> acknowledge(Runnable followUp) {
        afterResponse.add(followUp);
        return completedFuture(null);
    }

    private <T> CompletableFuture<T> respond(T response, Runnable followUp) {
        afterResponse.add(followUp);
        return completedFuture(response);
    }

    @Override
    public CompletableFuture<Capabilities> initialize(InitializeRequestArguments client) {
        numbering = Numbering.of(client);
        Capabilities offered = new Capabilities();
        offered.setSupportsConfigurationDoneRequest(true);
        offered.setSupportsConditionalBreakpoints(true);
        offered.setSupportsHitConditionalBreakpoints(true);
        offered.setSupportsLogPoints(true);
        offered.setSupportsEvaluateForHovers(true);
        offered.setSupportsStepBack(true);
        offered.setSupportsExceptionInfoRequest(true);
        offered.setSupportsTerminateRequest(true);
        offered.setExceptionBreakpointFilters(BreakpointRequests.offeredFilters());
        return respond(offered, events.join().client()::initialized);
    }

    @Override
    public CompletableFuture<@Nullable Void> launch(Map<String, Object> arguments) {
        if (session != null) {
            throw new Refusal("a program has been launched already");
        }
        Launch launch = Launch.of(arguments);
        Debuggee debuggee = checker.check(
                read(launch.program()),
                launch.arguments(),
                launch.test(),
                report -> events.join().say(OutputEventArgumentsCategory.STDERR, report));
        Debugger debugger = new Debugger(debuggee, new Announcer());
        session = new Session(launch, debugger);
        return acknowledge(() -> {
            if (launch.debugs()) {
                breakpoints.attach(debugger, numbering, events.join().client());
            } else {
                debugger.stopAt(false, false);
            }
            startIfReady();
        });
    }

    private static SourceFile read(Path program) {
        try {
            return SourceFile.read(program);
        } catch (UnreadableFileException e) {
            throw new Refusal("cannot read " + program + ": " + e.reason());
        }
    }

    @Override
    public CompletableFuture<@Nullable Void> configurationDone(ConfigurationDoneArguments arguments) {
        boolean isFirst = !isConfigured;
        isConfigured = true;
        return acknowledge(isFirst ? this::startIfReady : () -> {});
    }

    private void startIfReady() {
        if (session instanceof Session(Launch launch, Debugger debugger) && isConfigured) {
            DeepStack.newThread(() -> events.join().ended(run(launch, debugger)))
                    .start();
        }
    }

    private int run(Launch launch, Debugger debugger) {
        try {
            debugger.run(events.join().standardOutput(), launch.feed(), launch.stopsAtEntry() && launch.debugs());
            return 0;
        } catch (RunFailure failure) {
            if (inspection == null || !inspection.stop().cause().message().equals(failure.getMessage())) {
                events.join().say(OutputEventArgumentsCategory.STDERR, failure.getMessage() + "\n");
            }
            return FAILED_CHECK;
        } catch (RuntimeException | Error failure) {
            events.join().say(OutputEventArgumentsCategory.STDERR, "mgc: " + explain(failure) + "\n");
            return CANNOT_RUN;
        }
    }

    @Override
    public CompletableFuture<SetBreakpointsResponse> setBreakpoints(SetBreakpointsArguments arguments) {
        return completedFuture(breakpoints.set(arguments, numbering));
    }

    @Override
    public CompletableFuture<SetExceptionBreakpointsResponse> setExceptionBreakpoints(
            SetExceptionBreakpointsArguments arguments) {
        breakpoints.setFilters(arguments.getFilters());
        return completedFuture(new SetExceptionBreakpointsResponse());
    }

    @Override
    public CompletableFuture<ThreadsResponse> threads() {
        Thread program = new Thread();
        program.setId(Events.THREAD);
        program.setName("program");
        ThreadsResponse response = new ThreadsResponse();
        response.setThreads(new Thread[] {program});
        return completedFuture(response);
    }

    @Override
    public CompletableFuture<StackTraceResponse> stackTrace(StackTraceArguments arguments) {
        return inspect(stop -> stop.stack(arguments));
    }

    @Override
    public CompletableFuture<ScopesResponse> scopes(ScopesArguments arguments) {
        return inspect(stop -> stop.scopes(arguments.getFrameId()));
    }

    @Override
    public CompletableFuture<VariablesResponse> variables(VariablesArguments arguments) {
        return inspect(stop -> stop.variables(arguments));
    }

    @Override
    public CompletableFuture<EvaluateResponse> evaluate(EvaluateArguments arguments) {
        return inspect(stop -> stop.evaluate(arguments));
    }

    @Override
    public CompletableFuture<ExceptionInfoResponse> exceptionInfo(ExceptionInfoArguments arguments) {
        return inspect(stop -> {
            List<String> lines = stop.stop().cause().message().lines().toList();
            if (lines.isEmpty()) {
                throw new Refusal("nothing has failed");
            }
            ExceptionInfoResponse response = new ExceptionInfoResponse();
            response.setExceptionId(lines.getFirst());
            response.setDescription(lines.stream().skip(1).map(String::strip).collect(joining("\n")));
            response.setBreakMode(ExceptionBreakMode.ALWAYS);
            return response;
        });
    }

    @JsonRequest("mg/tensor")
    public CompletableFuture<TensorPages.Overview> tensor(TensorPages.Request request) {
        return inspect(stop -> new TensorPages(stop, request).overview());
    }

    @JsonRequest("mg/cells")
    public CompletableFuture<TensorPages.Cells> cells(TensorPages.Request request) {
        return inspect(stop -> new TensorPages(stop, request).cells());
    }

    @JsonRequest("mg/saveTensor")
    public CompletableFuture<Map<String, String>> saveTensor(TensorPages.Request request) {
        return inspect(stop -> {
            Path path = Path.of(nullToEmpty(request.path())).toAbsolutePath();
            stop.stop().save(new TensorPages(stop, request).whole(), path);
            return Map.of("path", path.toString());
        });
    }

    private <T> CompletableFuture<T> inspect(Function<Inspection, T> question) {
        return debugger().ask(_ -> question.apply(requireNonNull(inspection)));
    }

    private Debugger debugger() {
        if (session == null) {
            throw new Refusal("no program has been launched");
        }
        return session.debugger;
    }

    @Override
    public CompletableFuture<ContinueResponse> continue_(ContinueArguments arguments) {
        return respond(new ContinueResponse(), debugger().resume(Debugger.Motion.CONTINUE));
    }

    @Override
    public CompletableFuture<@Nullable Void> next(NextArguments arguments) {
        return acknowledge(debugger().resume(Debugger.Motion.STEP_OVER));
    }

    @Override
    public CompletableFuture<@Nullable Void> stepIn(StepInArguments arguments) {
        return acknowledge(debugger().resume(Debugger.Motion.STEP_IN));
    }

    @Override
    public CompletableFuture<@Nullable Void> stepOut(StepOutArguments arguments) {
        return acknowledge(debugger().resume(Debugger.Motion.STEP_OUT));
    }

    @Override
    public CompletableFuture<@Nullable Void> stepBack(StepBackArguments arguments) {
        return acknowledge(debugger().resume(Debugger.Motion.STEP_BACK));
    }

    @Override
    public CompletableFuture<@Nullable Void> reverseContinue(ReverseContinueArguments arguments) {
        return acknowledge(debugger().resume(Debugger.Motion.REVERSE_CONTINUE));
    }

    @Override
    public CompletableFuture<@Nullable Void> pause(PauseArguments arguments) {
        return acknowledge(debugger()::pause);
    }

    @Override
    public CompletableFuture<@Nullable Void> terminate(TerminateArguments arguments) {
        return acknowledge(() -> {
            if (session != null) {
                session.debugger.abandon();
            }
            events.join().ended(KILLED);
        });
    }

    @Override
    public CompletableFuture<@Nullable Void> disconnect(DisconnectArguments arguments) {
        return acknowledge(() -> disconnected.complete(null));
    }

    private final class Announcer implements Debugger.Listener {
        @Override
        public void stopped(Stop stop) {
            inspection = new Inspection(stop, numbering);
            events.join().stopped(stop.cause());
        }

        @Override
        public void logged(String message) {
            events.join().say(OutputEventArgumentsCategory.CONSOLE, message + "\n");
        }
    }
}
