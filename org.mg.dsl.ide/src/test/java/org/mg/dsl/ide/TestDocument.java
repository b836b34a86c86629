package org.mg.dsl.ide;

import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** A document that a test has opened. In the text that it is given, ¦ marks the cursor. */
final class TestDocument {
    private final TestConnection server;
    private final String uri;
    private final int cursor;
    private SourceFile file;
    private int version = 1;

    TestDocument(TestConnection server, String uri, String marked) {
        this.server = server;
        this.uri = uri;
        this.cursor = Math.max(0, marked.indexOf('¦'));
        this.file = SourceFile.of(Path.of("buffer.mg"), marked.replace("¦", ""));
        server.notify(
                "textDocument/didOpen",
                Map.of("textDocument", Map.of("uri", uri, "languageId", "mg", "version", version, "text", text())));
    }

    String uri() {
        return uri;
    }

    String text() {
        return file.text();
    }

    /** The next that are published for the latest text. */
    List<JsonElement> diagnostics() {
        return Json.list(
                server.receive(message -> Json.text(message, "params.uri").equals(uri)
                        && Json.text(message, "params.version").equals(Integer.toString(version))),
                "params.diagnostics");
    }

    /** Replaces the first such text. */
    TestDocument replace(String old, String text) {
        int start = text().indexOf(old);
        return replace(start, start + old.length(), text);
    }

    TestDocument replace(int start, int end, String text) {
        Map<String, Object> change = Map.of("range", range(start, end), "text", text);
        server.notify(
                "textDocument/didChange",
                Map.of("textDocument", Map.of("uri", uri, "version", ++version), "contentChanges", List.of(change)));
        file = Edit.apply(file, List.of(new Edit(new Span(file, start, end), text)));
        return this;
    }

    /** What most requests take, for the cursor, with more names and values added. */
    Map<String, Object> parameters(Object... more) {
        Map<String, Object> parameters = new HashMap<>(Map.of(
                "textDocument", Map.of("uri", uri),
                "position", position(cursor),
                "range", range(cursor, cursor),
                "options", Map.of("tabSize", 8, "insertSpaces", false),
                "context", Map.of("diagnostics", List.of(), "includeDeclaration", true, "triggerKind", 1)));
        for (int i = 0; i < more.length; i += 2) {
            parameters.put((String) more[i], more[i + 1]);
        }
        return parameters;
    }

    JsonElement ask(String feature, Object... more) {
        return server.result("textDocument/" + feature, parameters(more));
    }

    List<JsonElement> list(String feature, Object... more) {
        return Json.list(ask(feature, more), "");
    }

    Map<String, Object> position(int offset) {
        return Map.of("line", file.lineOf(offset), "character", file.columnOf(offset));
    }

    Map<String, Object> range(int start, int end) {
        return Map.of("start", position(start), "end", position(end));
    }

    Span span(JsonElement range) {
        return new Span(file, offset(Json.at(range, "start")), offset(Json.at(range, "end")));
    }

    int offset(JsonElement position) {
        return file.offsetOf(Json.number(position, "line"), Json.number(position, "character"));
    }

    /** The text as these edits would leave it. */
    String after(List<JsonElement> edits) {
        return Edit.apply(
                        file,
                        Each.map(edits, edit -> new Edit(span(Json.at(edit, "range")), Json.text(edit, "newText"))))
                .text();
    }

    String after(JsonElement workspaceEdit) {
        return after(Json.list(
                workspaceEdit.getAsJsonObject().getAsJsonObject("changes").get(uri), ""));
    }

    /** The text with « and » around the ranges of these items. */
    String marking(List<JsonElement> items) {
        return Edit.apply(
                        file,
                        items.stream()
                                .map(item -> span(Json.at(item, "range")))
                                .map(span -> new Edit(span, "«" + span.text() + "»"))
                                .toList())
                .text();
    }
}
