package org.mg.dsl.ide;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.DocComments;

/** Shows the shape of the smallest expression under the cursor, or a function's signature. */
final class Hovers {
    private static final int MAX_QUOTED = 60;

    private Hovers() {}

    static Optional<Hover> at(CheckedProgram program, int offset) {
        List<Fact> around = program.facts().stream()
                .filter(fact ->
                        fact.span().start() <= offset && offset < fact.span().end())
                .filter(fact -> !(fact instanceof Fact.Declaration(Span _, Value.Invalid _)))
                .toList();
        return around.stream()
                .map(Fact::span)
                .min(Comparator.comparingInt(Span::length))
                .map(span -> {
                    // The body of a generic def has one fact for each of its specialisations.
                    List<Fact> facts = around.stream()
                            .filter(fact -> fact.span().equals(span))
                            .toList();
                    String code =
                            facts.stream().map(Hovers::headline).distinct().collect(joining("\n"));
                    String doc = documentation(facts.getFirst());
                    String markdown = "```mg\n" + code + "\n```" + (doc.isEmpty() ? "" : "\n\n" + doc);
                    return new Hover(new MarkupContent(MarkupKind.MARKDOWN, markdown), Positions.range(span));
                });
    }

    private static String headline(Fact fact) {
        return switch (fact) {
            case Fact.Expression(Span span, Value value) -> quoted(span) + ": " + value.describe();
            case Fact.Declaration(Span span, Value value) -> span.text() + ": " + value.describe();
            case Fact.Function function -> oneLine(function.doc().signature());
        };
    }

    private static String quoted(Span span) {
        return span.length() <= MAX_QUOTED
                ? oneLine(span.text())
                : oneLine(new Span(span.file(), span.start(), span.start() + MAX_QUOTED).text()) + " ...";
    }

    /** No line of the user's text can then close the code block. */
    private static String oneLine(String text) {
        return text.replaceAll("\\s+", " ");
    }

    private static String documentation(Fact fact) {
        return switch (fact) {
            case Fact.Function function -> asText(function.doc().text());
            case Fact.Declaration declaration -> asText(DocComments.above(declaration.span()));
            case Fact.Expression _ -> "";
        };
    }

    /** A comment may quote code between backticks. All else that Markdown or HTML would act on is escaped. */
    private static String asText(String comment) {
        return Pattern.compile("(?<!`)`[^`\n]+`(?!`)|[\\\\`*_\\[\\]<>#!|~&]")
                .matcher(comment)
                .replaceAll(match ->
                        Matcher.quoteReplacement(match.group().length() > 1 ? match.group() : "\\" + match.group()));
    }
}
