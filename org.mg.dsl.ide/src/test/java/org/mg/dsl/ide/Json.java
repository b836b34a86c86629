package org.mg.dsl.ide;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import java.util.List;

/** Reads responses. A path is names and positions with dots between them. */
final class Json {
    private Json() {}

    static JsonElement at(JsonElement json, String path) {
        JsonElement part = json;
        for (String step : Splitter.on('.').omitEmptyStrings().split(path)) {
            if (part != null && !part.isJsonNull()) {
                part = part.isJsonArray()
                        ? part.getAsJsonArray().get(Integer.parseInt(step))
                        : part.getAsJsonObject().get(step);
            }
        }
        return requireNonNullElse(part, JsonNull.INSTANCE);
    }

    static String text(JsonElement json, String path) {
        return at(json, path).isJsonNull() ? "" : at(json, path).getAsString();
    }

    static int number(JsonElement json, String path) {
        return at(json, path).getAsInt();
    }

    static List<JsonElement> list(JsonElement json, String path) {
        return at(json, path).isJsonNull()
                ? List.of()
                : at(json, path).getAsJsonArray().asList();
    }

    static List<String> texts(List<JsonElement> items, String path) {
        return items.stream().map(item -> text(item, path)).toList();
    }
}
