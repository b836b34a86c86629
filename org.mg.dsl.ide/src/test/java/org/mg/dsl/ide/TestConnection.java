package org.mg.dsl.ide;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/** JSON-RPC to a server in this process, written by hand so that the tests see what is on the wire. */
final class TestConnection implements AutoCloseable {
    private final OutputStream toServer;
    private final InputStream fromServer;
    private final CompletableFuture<Integer> status;
    private final List<JsonObject> unread = new ArrayList<>();
    private int requests;

    TestConnection(Path cache) throws IOException {
        this(cache, Optional.empty());
    }

    TestConnection(Path cache, Optional<ProcessHandle> editor) throws IOException {
        Pipe in = Pipe.open();
        Pipe out = Pipe.open();
        toServer = Channels.newOutputStream(in.sink());
        fromServer = Channels.newInputStream(out.source());
        status = CompletableFuture.supplyAsync(
                () -> MgLanguageServer.serve(
                        Channels.newInputStream(in.source()),
                        Channels.newOutputStream(out.sink()),
                        cache,
                        editor,
                        List::of),
                work -> Thread.ofPlatform().daemon().start(work));
    }

    int status() {
        return status.join();
    }

    void notify(String method, Object parameters) {
        send(Map.of("method", method, "params", parameters));
    }

    /** Gives the request's id. */
    int ask(String method, Object parameters) {
        send(Map.of("id", ++requests, "method", method, "params", parameters));
        return requests;
    }

    JsonObject response(int id) {
        return receive(message -> !message.has("method") && new JsonPrimitive(id).equals(message.get("id")));
    }

    JsonElement result(String method, Object parameters) {
        JsonObject response = response(ask(method, parameters));
        assertThat(response.get("error")).isNull();
        return response.get("result");
    }

    /** The code and the message. */
    String error(String method, Object parameters) {
        JsonObject response = response(ask(method, parameters));
        assertThat(response.has("error")).as("%s", response).isTrue();
        return Json.text(response, "error.code") + " " + Json.text(response, "error.message");
    }

    void send(Map<String, Object> message) {
        JsonObject json = new Gson().toJsonTree(message).getAsJsonObject();
        json.addProperty("jsonrpc", "2.0");
        send(json.toString());
    }

    void send(String content) {
        byte[] body = content.getBytes(UTF_8);
        try {
            toServer.write(("Content-Length: " + body.length + "\r\n\r\n").getBytes(UTF_8));
            toServer.write(body);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    JsonObject receive(Predicate<JsonObject> wanted) {
        while (unread.stream().noneMatch(wanted)) {
            unread.add(next());
        }
        return unread.remove(Iterables.indexOf(unread, wanted::test));
    }

    private JsonObject next() {
        try {
            StringBuilder header = new StringBuilder();
            while (header.indexOf("\r\n\r\n") < 0) {
                int next = fromServer.read();
                assertThat(next).as("the server's output, which has ended").isNotNegative();
                header.append((char) next);
            }
            byte[] body =
                    fromServer.readNBytes(Integer.parseInt(header.toString().replaceAll("\\D", "")));
            return JsonParser.parseString(new String(body, UTF_8)).getAsJsonObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits for the server's end, so that it is done with its cache folder. */
    @Override
    public void close() throws IOException {
        toServer.close();
        fromServer.close();
        status();
    }
}
