package org.mg.dsl.query;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.mg.dsl.check.builtins.Builtins;
import org.mg.dsl.program.Fact;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** Some files with and without the edits of a rename, which must leave all else as it is. */
record Renaming(List<Analysis> files, List<Edit> edits, String newName, Project project) {
    /** What a name refers to, in terms that renaming leaves as they are. */
    private record Meaning(int line, Object origin) {}

    private record Use(Span span, Meaning meaning) {}

    /** The edits, unless a name would mean something else after them, or a new error would show. */
    List<Edit> checked() {
        List<SourceFile> renamed = Each.map(
                files,
                file -> Edit.apply(
                        file.file(),
                        edits.stream()
                                .filter(edit -> edit.span().file().equals(file.file()))
                                .toList()));
        Project after = project.with(renamed);
        for (int i = 0; i < files.size(); i++) {
            compare(files.get(i), Analysis.of(renamed.get(i), after));
        }
        return edits;
    }

    private void compare(Analysis before, Analysis after) {
        List<Use> old = uses(before);
        List<Use> uses = uses(after);
        for (int i = 0; i < uses.size(); i++) {
            if (i >= old.size() || !old.get(i).meaning.equals(uses.get(i).meaning)) {
                throw new Rename.Refusal(quoted(uses.get(i).span) + " would then mean something else");
            }
        }
        Set<List<Object>> known =
                before.errors().stream().map(Renaming::kindAndLine).collect(Collectors.toSet());
        for (Diagnostic error : after.errors()) {
            if (!known.contains(kindAndLine(error))) {
                throw new Rename.Refusal(
                        "'" + newName + "' would cause an error at " + place(error.span()) + ": " + error.message());
            }
        }
    }

    /** Each name other than a field's in turn, and then those that named types stand for. */
    private static List<Use> uses(Analysis file) {
        List<Occurrence> names = file.occurrences().all().stream()
                .filter(name -> name.kind() != Occurrence.Kind.FIELD)
                .toList();
        Map<Span, Integer> positions = new HashMap<>();
        names.forEach(name -> positions.put(name.span(), positions.size()));
        Function<Span, Object> stable = origin -> positions.containsKey(origin)
                ? positions.get(origin)
                : List.of(origin.file().identity(), origin.line());
        BiFunction<Span, Optional<Span>, Use> use = (span, origin) ->
                new Use(span, new Meaning(span.line(), origin.map(stable).orElse("built in")));
        return Each.concat(
                Each.map(names, name -> use.apply(name.span(), name.origin())),
                Each.map(
                        file.facts(Fact.ImpliedUse.class),
                        implied -> use.apply(implied.span(), Optional.of(implied.origin()))));
    }

    /** The checker resolves no name in a statement that does not parse, or in a part that it rejects as a whole. */
    static void requireNoUnreadUse(Analysis file, String name) {
        if (file.errors().isEmpty() || Builtins.NUMBERS.containsKey(name)) {
            return;
        }
        Set<Span> unknown = file.errors().stream()
                .filter(error -> error.problem() == Problem.UNKNOWN_NAME || error.problem() == Problem.UNKNOWN_FUNCTION)
                .map(Diagnostic::span)
                .collect(Collectors.toSet());
        for (Token token : file.tokens()) {
            boolean isWord = token.kind() == Token.Kind.NAME || token.kind() == Token.Kind.INVALID;
            if (isWord
                    && token.text().equals(name)
                    && file.occurrences().in(token.span()).isEmpty()
                    && !unknown.contains(token.span())) {
                throw new Rename.Refusal(quoted(token.span()) + " is in a statement with an error; correct that first");
            }
        }
    }

    private static List<Object> kindAndLine(Diagnostic error) {
        return List.of(error.problem(), error.span().line());
    }

    /** The text there, and its place. */
    static String quoted(Span span) {
        return "'" + span.text() + "' at " + place(span);
    }

    private static String place(Span span) {
        return span.file().stem() + ".mg:" + span.line();
    }
}
