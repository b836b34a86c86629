package org.mg.tests.debug;

import static java.util.stream.Collectors.joining;

import com.google.common.util.concurrent.Uninterruptibles;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.eclipse.lsp4j.debug.ConfigurationDoneArguments;
import org.eclipse.lsp4j.debug.ContinueArguments;
import org.eclipse.lsp4j.debug.EvaluateArguments;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.InitializeRequestArguments;
import org.eclipse.lsp4j.debug.NextArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.ReverseContinueArguments;
import org.eclipse.lsp4j.debug.ScopesArguments;
import org.eclipse.lsp4j.debug.SetBreakpointsArguments;
import org.eclipse.lsp4j.debug.Source;
import org.eclipse.lsp4j.debug.SourceBreakpoint;
import org.eclipse.lsp4j.debug.StackTraceArguments;
import org.eclipse.lsp4j.debug.StepBackArguments;
import org.eclipse.lsp4j.debug.StepInArguments;
import org.eclipse.lsp4j.debug.StepOutArguments;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.Variable;
import org.eclipse.lsp4j.debug.VariablesArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.eclipse.lsp4j.debug.services.IDebugProtocolServer;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.debug.DebugLauncher;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.mg.cli.Console;
import org.mg.cli.Mgc;

/** An editor's side of {@code mgc dap}, which runs in this process. */
final class DapClient implements IDebugProtocolClient, AutoCloseable {
    interface Adapter extends IDebugProtocolServer {
        @JsonRequest("mg/tensor")
        CompletableFuture<JsonObject> tensor(Map<String, Object> request);

        @JsonRequest("mg/cells")
        CompletableFuture<JsonObject> cells(Map<String, Object> request);

        @JsonRequest("mg/saveTensor")
        CompletableFuture<JsonObject> saveTensor(Map<String, Object> request);
    }

    final Adapter adapter;
    final Path program;
    private final Pipe requests = Pipe.open();
    private final BlockingQueue<Object> events = new LinkedBlockingQueue<>();
    private final Queue<String> output = new ConcurrentLinkedQueue<>();

    DapClient(Path program) throws IOException {
        this.program = program;
        Pipe responses = Pipe.open();
        Console console = new Console(
                Channels.newInputStream(requests.source()),
                Channels.newOutputStream(responses.sink()),
                new PrintWriter(Writer.nullWriter()),
                Map.of("MGC_CACHE", System.getenv("MGC_CACHE")),
                false,
                false);
        Thread.ofPlatform().daemon().start(() -> Mgc.run(console, "dap"));
        Launcher<Adapter> launcher = DebugLauncher.createLauncher(
                this,
                Adapter.class,
                Channels.newInputStream(responses.source()),
                Channels.newOutputStream(requests.sink()),
                Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory()),
                consumer -> consumer);
        var _ = launcher.startListening();
        adapter = launcher.getRemoteProxy();
        InitializeRequestArguments greeting = new InitializeRequestArguments();
        greeting.setAdapterID("mg");
        adapter.initialize(greeting).join();
    }

    DapClient launch(Map<String, Object> more) {
        Map<String, Object> arguments = new HashMap<>(more);
        arguments.put("program", program.toString());
        adapter.launch(arguments).join();
        return this;
    }

    /** Each is a line, and perhaps {@code if CONDITION}, {@code hit COUNT} or {@code log MESSAGE}. Gives where they went. */
    List<String> breakAt(String... breakpoints) {
        SetBreakpointsArguments arguments = new SetBreakpointsArguments();
        arguments.setSource(new Source());
        arguments.getSource().setPath(program.toString());
        arguments.setBreakpoints(
                Stream.of(breakpoints).map(DapClient::breakpoint).toArray(SourceBreakpoint[]::new));
        return Stream.of(adapter.setBreakpoints(arguments).join().getBreakpoints())
                .map(placed -> placed.isVerified() ? placed.getLine().toString() : placed.getMessage())
                .toList();
    }

    private static SourceBreakpoint breakpoint(String text) {
        String[] parts = text.split(" ", 3);
        SourceBreakpoint breakpoint = new SourceBreakpoint();
        breakpoint.setLine(Integer.parseInt(parts[0]));
        switch (parts.length > 1 ? parts[1] : "") {
            case "if" -> breakpoint.setCondition(parts[2]);
            case "hit" -> breakpoint.setHitCondition(parts[2]);
            case "log" -> breakpoint.setLogMessage(parts[2]);
            default -> {}
        }
        return breakpoint;
    }

    String start() {
        return after(adapter.configurationDone(new ConfigurationDoneArguments()));
    }

    String onward() {
        return after(adapter.continue_(new ContinueArguments()));
    }

    String over() {
        return after(adapter.next(new NextArguments()));
    }

    String into() {
        return after(adapter.stepIn(new StepInArguments()));
    }

    String out() {
        return after(adapter.stepOut(new StepOutArguments()));
    }

    String back() {
        return after(adapter.stepBack(new StepBackArguments()));
    }

    String backward() {
        return after(adapter.reverseContinue(new ReverseContinueArguments()));
    }

    /** What comes of a request: {@code exit 0}, or a reason and the stack, as in {@code step 2 f() < 7 main}. */
    String after(CompletableFuture<?> request) {
        request.join();
        return switch (Uninterruptibles.takeUninterruptibly(events)) {
            case StoppedEventArguments stop ->
                Stream.of(adapter.stackTrace(new StackTraceArguments()).join().getStackFrames())
                        .map(frame -> frame.getLine() + " " + frame.getName())
                        .collect(joining(" < ", stop.getReason() + " ", ""));
            case Object status -> "exit " + status;
        };
    }

    /** Of the first scope of a frame, from 1. */
    Map<String, Variable> locals(int frame) {
        ScopesArguments arguments = new ScopesArguments();
        arguments.setFrameId(frame);
        return children(adapter.scopes(arguments).join().getScopes()[0].getVariablesReference());
    }

    Map<String, Variable> children(int reference) {
        VariablesArguments arguments = new VariablesArguments();
        arguments.setVariablesReference(reference);
        Map<String, Variable> byName = new LinkedHashMap<>();
        Stream.of(adapter.variables(arguments).join().getVariables()).forEach(one -> byName.put(one.getName(), one));
        return byName;
    }

    /** Its summary, or why there is none. */
    String evaluate(String expression) {
        EvaluateArguments arguments = new EvaluateArguments();
        arguments.setExpression(expression);
        return adapter.evaluate(arguments)
                .handle((result, failure) -> failure == null ? result.getResult() : failure.getMessage())
                .join();
    }

    String written() {
        return String.join("", output);
    }

    @Override
    public void stopped(StoppedEventArguments stop) {
        events.add(stop);
    }

    @Override
    public void exited(ExitedEventArguments exit) {
        events.add(exit.getExitCode());
    }

    @Override
    public void output(OutputEventArguments event) {
        output.add(event.getOutput());
    }

    @Override
    public void close() throws IOException {
        requests.sink().close();
    }
}
