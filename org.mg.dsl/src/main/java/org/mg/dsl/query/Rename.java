package org.mg.dsl.query;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** Renames a value, a dimension or a def. It tries the change, and refuses one after which a name means something else. */
public record Rename(Analysis analysis, Occurrence name, Project project) {
    /** The message is for the user. */
    public static final class Refusal extends RuntimeException {
        private static final long serialVersionUID = 1;

        Refusal(String message) {
            super(message);
        }
    }

    public Rename {
        if (name.isBuiltIn()) {
            throw new Refusal("'" + name.span().text() + "' is built in");
        }
    }

    public List<Edit> to(String newName) {
        if (!Tokenizer.isName(newName)) {
            throw new Refusal(
                    "'" + newName + "' cannot be a name: use letters, digits and '_', do not start with a digit,"
                            + " and avoid let, def and print");
        }
        if (isPredefined(newName)) {
            throw new Refusal("'" + newName + "' is a predefined number");
        }
        String oldName = name.span().text();
        List<Analysis> files = new References(analysis, name, project)
                .files(file -> file.text().contains(oldName) || file.text().contains("import"));
        files.stream().filter(file -> !file.errors().isEmpty()).forEach(this::requireNoUnreadUse);
        List<List<Edit>> edits =
                Each.map(files, file -> Each.map(file.occurrences().like(name), use -> new Edit(use.span(), newName)));
        List<SourceFile> renamed = Streams.zip(
                        files.stream(), edits.stream(), (file, its) -> Edit.apply(file.file(), its))
                .toList();
        Project after = project.with(renamed);
        for (int i = 0; i < files.size(); i++) {
            compare(files.get(i), Analysis.of(renamed.get(i), after), newName);
        }
        return edits.stream().flatMap(List::stream).toList();
    }

    /** The checker resolves no name in a statement that does not parse, or in a part that it rejects as a whole. */
    private void requireNoUnreadUse(Analysis file) {
        Set<Span> unknown = file.errors().stream()
                .filter(error -> error.problem() == Problem.UNKNOWN_NAME || error.problem() == Problem.UNKNOWN_FUNCTION)
                .map(Diagnostic::span)
                .collect(Collectors.toSet());
        for (Token token : file.tokens()) {
            boolean isWord = token.kind() == Token.Kind.NAME || token.kind() == Token.Kind.INVALID;
            if (isWord
                    && token.text().equals(name.span().text())
                    && file.occurrences().in(token.span()).isEmpty()
                    && !unknown.contains(token.span())
                    && !isPredefined(token.text())) {
                throw new Refusal("'" + token.text() + "' at " + place(token.span())
                        + " is in a statement with an error; correct that first");
            }
        }
    }

    private static boolean isPredefined(String text) {
        return Builtins.NUMBERS.containsKey(text);
    }

    private static void compare(Analysis before, Analysis after, String newName) {
        List<Object> meanings = meanings(before);
        List<Object> newMeanings = meanings(after);
        List<Occurrence> names = after.occurrences().all();
        for (int i = 0; i < names.size(); i++) {
            if (i >= meanings.size() || !meanings.get(i).equals(newMeanings.get(i))) {
                Span changed = names.get(i).span();
                throw new Refusal("'" + changed.text() + "' at " + place(changed) + " would then mean something else");
            }
        }
        Set<List<Object>> known =
                before.errors().stream().map(Rename::kindAndLine).collect(Collectors.toSet());
        for (Diagnostic error : after.errors()) {
            if (!known.contains(kindAndLine(error))) {
                throw new Refusal(
                        "'" + newName + "' would cause an error at " + place(error.span()) + ": " + error.message());
            }
        }
    }

    /** For each name in turn its line and what it refers to, in terms that renaming leaves as they are. */
    private static List<Object> meanings(Analysis file) {
        Map<Span, Integer> positions = new HashMap<>();
        file.occurrences().all().forEach(name -> positions.put(name.span(), positions.size()));
        return Each.map(
                file.occurrences().all(),
                name -> List.of(
                        name.span().line(),
                        name.kind(),
                        name.origin()
                                .<Object>map(origin -> positions.containsKey(origin)
                                        ? positions.get(origin)
                                        : List.of(origin.file().identity(), origin.line()))
                                .orElse("built in")));
    }

    private static List<Object> kindAndLine(Diagnostic error) {
        return List.of(error.problem(), error.span().line());
    }

    private static String place(Span span) {
        return span.file().stem() + ".mg:" + span.line();
    }
}
