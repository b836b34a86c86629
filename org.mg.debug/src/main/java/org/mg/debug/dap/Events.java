package org.mg.debug.dap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import org.eclipse.lsp4j.debug.ExitedEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArguments;
import org.eclipse.lsp4j.debug.OutputEventArgumentsCategory;
import org.eclipse.lsp4j.debug.StoppedEventArguments;
import org.eclipse.lsp4j.debug.StoppedEventArgumentsReason;
import org.eclipse.lsp4j.debug.TerminatedEventArguments;
import org.eclipse.lsp4j.debug.services.IDebugProtocolClient;
import org.mg.debug.run.Breakpoint;
import org.mg.debug.run.Stop;

/** What the adapter tells its client of the program. */
record Events(IDebugProtocolClient client) {
    /** A program has one. */
    static final int THREAD = 1;

    void stopped(Stop.Cause cause) {
        StoppedEventArguments event = new StoppedEventArguments();
        event.setThreadId(THREAD);
        event.setAllThreadsStopped(true);
        event.setReason(
                switch (cause.reason()) {
                    case ENTRY -> StoppedEventArgumentsReason.ENTRY;
                    case STEP -> StoppedEventArgumentsReason.STEP;
                    case BREAKPOINT -> StoppedEventArgumentsReason.BREAKPOINT;
                    case PAUSE -> StoppedEventArgumentsReason.PAUSE;
                    case FAILURE -> StoppedEventArgumentsReason.EXCEPTION;
                });
        event.setHitBreakpointIds(
                cause.breakpoints().stream().map(Breakpoint::id).toArray(Integer[]::new));
        if (!cause.message().isEmpty()) {
            event.setText(cause.message());
            say(OutputEventArgumentsCategory.STDERR, cause.message() + "\n");
        }
        client.stopped(event);
    }

    void say(String category, String text) {
        OutputEventArguments event = new OutputEventArguments();
        event.setCategory(category);
        event.setOutput(text);
        client.output(event);
    }

    /** Sends whole lines, since a piece of the output may end inside a character. */
    OutputStream standardOutput() {
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, length);
                if (length > 0 && bytes[offset + length - 1] == '\n') {
                    say(OutputEventArgumentsCategory.STDOUT, toString(UTF_8));
                    reset();
                }
            }
        };
    }

    void ended(int status) {
        ExitedEventArguments event = new ExitedEventArguments();
        event.setExitCode(status);
        client.exited(event);
        client.terminated(new TerminatedEventArguments());
    }
}
