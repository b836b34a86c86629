package org.mg.tests.gpucheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.mg.gpu.GpuDevice;
import org.mg.runtime.NativeRuntime;
import org.mg.runtime.PrintFormat;
import org.mg.runtime.RunFailure;
import org.mg.runtime.library.NativeLibrary;

/** How a program ended. */
public record Outcome(int status, String out, String err) {
    private static final int FAILED_CHECK = 134;

    public static Outcome ofProcess(Path folder, Map<String, String> settings, List<String> command)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().remove("JAVA_TOOL_OPTIONS");
        builder.environment().putAll(settings);
        Process process = builder.start();
        CompletableFuture<String> err = CompletableFuture.supplyAsync(() -> text(process.getErrorStream()));
        String out = text(process.getInputStream());
        return new Outcome(process.waitFor(), out, err.join());
    }

    /** Of a GPU program's library, run in this process as {@code mgc run} does it. */
    public static Outcome ofLibrary(Path file, Path directory, GpuDevice device, ByteArrayOutputStream out) {
        try (NativeLibrary library = new NativeLibrary(file);
                NativeRuntime runtime =
                        new NativeRuntime(library, new NativeRuntime.Settings(1, PrintFormat.JSON, directory, out))) {
            runtime.runProgram(device);
            return new Outcome(0, out.toString(UTF_8), "");
        } catch (RunFailure e) {
            return new Outcome(FAILED_CHECK, out.toString(UTF_8), e.getMessage() + "\n");
        }
    }

    /** The first way in which this is not what a case's JSON expects. */
    public Optional<String> difference(JsonObject expected) {
        if (status != expected.get("status").getAsInt()) {
            return Optional.of("status " + status + " instead of " + expected.get("status") + ": " + err.strip());
        }
        if (expected.has("stderr") && !err.contains(expected.get("stderr").getAsString())) {
            return Optional.of("the message lacks " + expected.get("stderr") + ": " + err.strip());
        }
        return Prints.difference(
                Prints.parse(out), expected.has("prints") ? expected.getAsJsonArray("prints") : new JsonArray());
    }

    private static String text(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
