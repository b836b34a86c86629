package org.mg.dsl.query;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.Descriptions;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Token;

/** The fields that could follow {@code p.} or <code>p["</code>. */
final class FieldCompletions {
    private static final String PROBE = "let _ = ";

    private FieldCompletions() {}

    static List<Completion> afterDot(Draft draft) {
        Span selector = draft.before().getLast().span().to(draft.word());
        return each(
                draft.analysis(),
                selector,
                name -> Tokenizer.isName(name)
                        ? new Edit(draft.word(), name)
                        : new Edit(selector, "[" + Value.Fields.spelled(name) + "]"));
    }

    /** @param draft its word is the string that holds the name */
    static List<Completion> inSubscript(Draft draft, Span name) {
        Span string = draft.word();
        SourceFile file = string.file();
        int end = string.end() + (file.text().startsWith("]", string.end()) ? 1 : 0);
        return each(
                draft.analysis(),
                new Span(file, draft.before().getLast().span().start(), end),
                field -> new Edit(name, field));
    }

    private static List<Completion> each(Analysis analysis, Span selector, Function<String, Edit> edit) {
        return of(fields(Draft.at(analysis, selector)), edit);
    }

    static List<Completion> of(ListMultimap<String, Value> fields, Function<String, Edit> edit) {
        return fields.keySet().stream()
                .map(name -> new Completion(
                        Completion.Kind.FIELD,
                        edit.apply(name),
                        Descriptions.brief(fields.get(name)),
                        fields.get(name)
                                .getFirst()
                                .source()
                                .map(Column::describe)
                                .orElse("")))
                .toList();
    }

    /**
     * A lambda's parameter is known only with the rest of its call, which may not parse. And a generic def is not
     * specialised while it has an error, such as a call that lacks arguments.
     */
    private static ListMultimap<String, Value> fields(Draft draft) {
        String selector = "." + Draft.PLACEHOLDER;
        return term(draft.before())
                .flatMap(record -> Stream.<Supplier<ListMultimap<String, Value>>>of(
                                () -> fields(draft.filled(selector), record.start(), record),
                                () -> fields(draft.cut(selector), record.start(), record),
                                () -> onALineAbove(draft, record))
                        .map(Supplier::get)
                        .filter(found -> !found.isEmpty())
                        .findFirst())
                .orElse(ImmutableListMultimap.of());
    }

    private static ListMultimap<String, Value> onALineAbove(Draft draft, Span record) {
        Span first = draft.before().getFirst().span();
        Analysis probed = draft.analysis().with(List.of(Edit.before(first, PROBE + record.text() + "\n")));
        return fields(probed, first.start() + PROBE.length(), record);
    }

    private static ListMultimap<String, Value> fields(Analysis edited, int start, Span record) {
        return edited.fields(new Span(edited.file(), start, start + record.length()));
    }

    /** The term that these tokens end with, and its subscripts and fields. */
    static Optional<Span> term(List<Token> tokens) {
        int first = tokens.size();
        boolean goesOn = true;
        while (goesOn && first > 0 && tokens.get(first - 1).endsOperand()) {
            boolean isBracket = tokens.get(--first).closes();
            if (isBracket) {
                List<Token> open = Brackets.open(tokens.subList(0, first));
                first = open.isEmpty() ? first : tokens.indexOf(open.getLast());
            }
            boolean isField = first > 0 && tokens.get(first - 1).is(".");
            first -= isField ? 1 : 0;
            goesOn = isBracket || isField;
        }
        return first == tokens.size()
                ? Optional.empty()
                : Optional.of(tokens.get(first).span().to(tokens.getLast().span()));
    }
}
