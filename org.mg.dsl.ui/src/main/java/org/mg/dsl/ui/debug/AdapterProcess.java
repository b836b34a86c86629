package org.mg.dsl.ui.debug;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.eclipse.core.runtime.ILog;
import org.mg.dsl.ui.server.MgcProcess;

/**
 * {@code mgc dap} as the Console should see it. Its real streams carry the protocol, so these carry what the program
 * prints, and the expressions that the user types.
 */
final class AdapterProcess extends Process {
    private final Process adapter;
    private final Pipe output = Pipe.open();
    private final Pipe errors = Pipe.open();
    private final Consumer<String> onLineTyped;
    private volatile OptionalInt programStatus = OptionalInt.empty();

    AdapterProcess(Process adapter, Consumer<String> onLineTyped) throws IOException {
        this.adapter = adapter;
        this.onLineTyped = onLineTyped;
    }

    void print(String text) {
        write(output, text);
    }

    void printError(String text) {
        write(errors, text);
    }

    private static void write(Pipe pipe, String text) {
        try {
            Channels.newOutputStream(pipe.sink()).write(text.getBytes(UTF_8));
        } catch (IOException consoleIsClosed) {
            // Nobody is left to read it.
        }
    }

    void exitWith(int status) {
        programStatus = OptionalInt.of(status);
    }

    /** Copies what the adapter itself complains of, until it ends. */
    void relayErrors() {
        try (BufferedReader complaints = adapter.errorReader(UTF_8)) {
            complaints.lines().forEach(line -> printError(line + "\n"));
        } catch (IOException | UncheckedIOException killed) {
            // There is no more to copy.
        }
    }

    void closeOutput() {
        try {
            output.sink().close();
            errors.sink().close();
        } catch (IOException e) {
            ILog.get().error("Cannot close the debugger's console.", e);
        }
    }

    @Override
    public OutputStream getOutputStream() {
        return new ByteArrayOutputStream() {
            @Override
            public synchronized void flush() {
                String typed = toString(UTF_8);
                if (typed.endsWith("\n")) {
                    reset();
                    typed.lines().filter(line -> !line.isBlank()).forEach(onLineTyped);
                }
            }
        };
    }

    @Override
    public InputStream getInputStream() {
        return Channels.newInputStream(output.source());
    }

    @Override
    public InputStream getErrorStream() {
        return Channels.newInputStream(errors.source());
    }

    @Override
    public int waitFor() throws InterruptedException {
        adapter.waitFor();
        return exitValue();
    }

    @Override
    public int exitValue() {
        return programStatus.orElse(adapter.exitValue());
    }

    /** It is asked to end first, so that it removes its temporary files. */
    @Override
    public void destroy() {
        adapter.toHandle().destroy();
        CompletableFuture.delayedExecutor(2, TimeUnit.SECONDS).execute(() -> MgcProcess.kill(adapter));
    }

    @Override
    public ProcessHandle toHandle() {
        return adapter.toHandle();
    }
}
