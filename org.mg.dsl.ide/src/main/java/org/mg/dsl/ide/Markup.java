package org.mg.dsl.ide;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.mg.dsl.util.Each;

/** The two kinds of text that a client may want. In both, what the user wrote stays text. */
enum Markup {
    PLAIN,
    MARKDOWN;

    /** A comment may quote code between backticks. All else that Markdown or HTML would act on is escaped. */
    private static final Pattern SPECIAL = Pattern.compile("(?<!`)`[^`\n]+`(?!`)|[\\\\`*_\\[\\]<>#!|~&]");

    /** @param code lines, which keep their indentation */
    MarkupContent content(List<String> code, List<String> paragraphs) {
        String block = String.join("\n", Each.map(code, line -> line.replaceAll("(?<=\\S)\\s+", " ")));
        String fence = "```";
        while (block.contains(fence)) {
            fence += fence;
        }
        Stream<String> head = Stream.of(this == PLAIN ? block : fence + "mg\n" + block + "\n" + fence)
                .filter(_ -> !code.isEmpty());
        return new MarkupContent(
                this == PLAIN ? MarkupKind.PLAINTEXT : MarkupKind.MARKDOWN,
                Stream.concat(
                                head,
                                paragraphs.stream()
                                        .filter(text -> !text.isEmpty())
                                        .map(this::escaped))
                        .collect(joining("\n\n")));
    }

    MarkupContent text(String text) {
        return content(List.of(), List.of(text));
    }

    private String escaped(String text) {
        return this == PLAIN
                ? text
                : SPECIAL.matcher(text)
                        .replaceAll(match -> Matcher.quoteReplacement(
                                match.group().length() > 1 ? match.group() : "\\" + match.group()));
    }
}
