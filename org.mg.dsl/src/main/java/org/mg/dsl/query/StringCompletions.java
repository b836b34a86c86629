package org.mg.dsl.query;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Value;
import org.mg.dsl.query.Completions.Offer;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;
import org.mg.dsl.util.Each;

/** What could stand in a string: a field, a value of a column of text, or a path. */
final class StringCompletions {
    private static final Set<String> TAKING_FIELDS = Set.of("matrix", "without");
    private static final int MAX_LEVELS = 1000;

    private StringCompletions() {}

    /** @param draft its word is a string, whose closing quote may be missing */
    static Offer at(Draft draft, int offset) {
        Span string = draft.word();
        boolean isClosed = string.length() > 1 && string.text().endsWith("\"");
        if (draft.before().isEmpty() || (isClosed && offset == string.end())) {
            return new Offer(List.of());
        }
        Span text = new Span(string.file(), string.start() + 1, isClosed ? string.end() - 1 : offset);
        Token last = draft.before().getLast();
        if (last.is("[")) {
            return new Offer(FieldCompletions.inSubscript(draft, text));
        } else if (last.is("==") || last.is("!=")) {
            return levels(Draft.at(draft.analysis(), last.span().to(string)), text, offset);
        } else if (last.is(",")) {
            return new Offer(namedFields(draft, text));
        }
        return new Offer(PathCompletions.at(draft.before(), string, offset));
    }

    /** Of very many values, only the first that match are offered, and the editor asks again as the user types. */
    private static Offer levels(Draft comparison, Span text, int offset) {
        List<String> levels = FieldCompletions.term(comparison.before()).stream()
                .flatMap(term -> Each.only(Value.Labels.class, values(comparison.filled(""), term)))
                .flatMap(labels -> labels.column().levels().stream())
                .map(Column::spelled)
                .distinct()
                .toList();
        boolean isComplete = levels.size() <= MAX_LEVELS;
        String typed = text.file().text().substring(text.start(), offset);
        return new Offer(
                levels.stream()
                        .filter(level -> isComplete || Fuzzy.matches(typed, level))
                        .limit(MAX_LEVELS)
                        .map(level -> new Completion(Completion.Kind.VALUE, new Edit(text, level), "", ""))
                        .toList(),
                isComplete);
    }

    /** The fields of the call's first argument that it has not named yet. */
    private static List<Completion> namedFields(Draft draft, Span text) {
        List<Token> before = draft.before();
        List<Token> open = Brackets.open(before);
        int start = open.isEmpty() ? 0 : before.indexOf(open.getLast());
        if (start == 0 || !TAKING_FIELDS.contains(before.get(start - 1).text())) {
            return List.of();
        }
        int comma = before.size() - 1;
        Set<String> named = new HashSet<>();
        while (comma > start + 2
                && before.get(comma - 2).is(",")
                && before.get(comma - 1).text().startsWith("\"")) {
            named.add(before.get(comma - 1).text().replace("\"", ""));
            comma -= 2;
        }
        Span record = before.get(start + 1)
                .span()
                .to(before.get(Math.max(start + 1, comma - 1)).span());
        Analysis edited = draft.filled("\"\"");
        return FieldCompletions.of(
                        edited.fields(new Span(edited.file(), record.start(), record.end())),
                        name -> new Edit(text, name))
                .stream()
                .filter(field -> !named.contains(field.edit().text()))
                .toList();
    }

    private static Stream<Value> values(Analysis edited, Span term) {
        return edited.values(new Span(edited.file(), term.start(), term.end())).stream();
    }
}
