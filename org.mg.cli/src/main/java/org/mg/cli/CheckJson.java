package org.mg.cli;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.util.List;
import org.mg.dsl.program.Fact;
import org.mg.dsl.source.Diagnosed;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** The output of {@code mgc check --format json}. Lines and columns count from 1, and an end is exclusive. */
final class CheckJson {
    private final JsonObject root = new JsonObject();
    private final JsonArray diagnostics = new JsonArray();
    private final JsonArray shapes = new JsonArray();

    CheckJson(boolean withShapes) {
        root.add("diagnostics", diagnostics);
        if (withShapes) {
            root.add("shapes", shapes);
        }
    }

    void add(Diagnosed program, List<Fact.Declaration> names) {
        program.diagnostics().forEach(diagnostic -> diagnostics.add(of(diagnostic)));
        for (Fact.Declaration declaration : names) {
            JsonObject json = at(declaration.span());
            json.addProperty("name", declaration.span().text());
            json.addProperty("type", declaration.value().describe());
            shapes.add(json);
        }
    }

    String text() {
        return new GsonBuilder().disableHtmlEscaping().create().toJson(root);
    }

    private static JsonObject of(Diagnostic diagnostic) {
        JsonObject json = at(diagnostic.span());
        json.addProperty("severity", diagnostic.isError() ? "error" : "warning");
        json.addProperty("code", diagnostic.problem().code());
        json.addProperty("message", diagnostic.message());
        diagnostic.hint().ifPresent(hint -> json.addProperty("hint", hint));
        JsonArray labels = new JsonArray();
        for (Diagnostic.Label label : diagnostic.labels()) {
            JsonObject place = at(label.span());
            place.addProperty("text", label.text());
            labels.add(place);
        }
        json.add("labels", labels);
        return json;
    }

    private static JsonObject at(Span span) {
        SourceFile file = span.file();
        JsonObject json = new JsonObject();
        json.addProperty("path", file.name());
        json.addProperty("line", span.line());
        json.addProperty("column", file.columnOf(span.start()) + 1);
        json.addProperty("endLine", file.lineOf(span.end()) + 1);
        json.addProperty("endColumn", file.columnOf(span.end()) + 1);
        return json;
    }
}
