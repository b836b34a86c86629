package org.mg.tests.gpucheck;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A case that compiles: the files in a folder that share a name. docs/testing.md has the format of its JSON. */
public record Case(Path folder, String name, JsonObject expected) {
    /** Those in the folder and below it. */
    public static List<Case> under(Path root) throws IOException {
        List<Case> cases = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path json : files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList()) {
                JsonObject expected =
                        JsonParser.parseString(Files.readString(json)).getAsJsonObject();
                if (expected.get("status").getAsInt() != 1) {
                    String name = json.getFileName().toString().replaceFirst("\\.json$", "");
                    cases.add(new Case(json.resolveSibling(""), name, expected));
                }
            }
        }
        return cases;
    }

    public Path file(String ending) {
        return folder.resolve(name + ending);
    }

    @Override
    public String toString() {
        return folder.getFileName() + "/" + name;
    }
}
