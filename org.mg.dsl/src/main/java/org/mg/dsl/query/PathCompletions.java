package org.mg.dsl.query;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.mg.dsl.library.StandardLibrary;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;

/** The files and folders that could continue the path in an {@code import}, a {@code save}, or a call that reads a file. */
final class PathCompletions {
    private static final String TABLES = "csv|tsv|txt|dat|data|gz|parquet|pq";

    private PathCompletions() {}

    /** @param string from its opening quote; the closing one may be missing */
    static List<Completion> at(List<Token> before, Span string, int offset) {
        String lead = before.stream()
                .skip(Math.max(0, before.size() - 2))
                .map(Token::text)
                .collect(joining());
        String endings = switch (lead) {
            case "import" -> "mg";
            case "load(" -> TABLES + "|npy|npz|safetensors";
            case "table(" -> TABLES;
            case "load_bytes(" -> ".*";
            case "save" -> "csv|npy|npz|safetensors";
            default -> "";
        };
        SourceFile file = string.file();
        String typed = file.text().substring(string.start() + 1, offset).replace('\\', '/');
        if (endings.isEmpty() || typed.contains("\"") || typed.contains("\0")) {
            return List.of();
        }
        int nameStart = typed.lastIndexOf('/') + 1;
        Span name = new Span(file, string.start() + 1 + nameStart, offset);
        List<Completion> completions = new ArrayList<>();
        if (lead.equals("import")) {
            String folder = typed.substring(0, nameStart);
            StandardLibrary.MODULES.stream()
                    .filter(module -> module.startsWith(folder))
                    .forEach(module -> completions.add(new Completion(
                            Completion.Kind.FILE, new Edit(name, module.substring(nameStart)), "built in", "")));
        }
        for (Path entry : Project.entries(
                file.directory().resolve(typed.substring(0, nameStart)).resolve("."))) {
            String text = entry.getFileName().toString();
            if (Files.isDirectory(entry)) {
                completions.add(new Completion(Completion.Kind.FOLDER, new Edit(name, text + "/"), "", ""));
            } else if (text.matches("(?i).*\\.(" + endings + ")") && !file.isSameFileAs(SourceFile.of(entry, ""))) {
                completions.add(new Completion(Completion.Kind.FILE, new Edit(name, text), "", ""));
            }
        }
        return completions;
    }
}
