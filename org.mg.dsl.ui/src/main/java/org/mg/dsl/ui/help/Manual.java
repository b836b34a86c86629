package org.mg.dsl.ui.help;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.mg.dsl.ui.markdown.RichText;

/** The manual's pages, as Markdown whose links are relative to the folder of the docs. */
final class Manual {
    static final String FOLDER = "docs/";

    private static final Pattern SECTION_START = Pattern.compile("(?m)(?<=\\n\\n)(?=#{2,3} )");

    private Manual() {}

    static String welcome() {
        return BundledFiles.text("templates/welcome.md") + "\n" + Examples.list();
    }

    static String contents() {
        return BundledFiles.in(FOLDER, "*.md").stream()
                .map(page ->
                        "- [%s](%s)\n".formatted(heading(BundledFiles.text(page)), page.substring(FOLDER.length())))
                .collect(joining("", "# The Mountain Goat manual\n\n", ""));
    }

    /** Links to the sections that have all the words. */
    static String search(String query) {
        List<String> words =
                Stream.of(query.toLowerCase(Locale.ROOT).split("\\s+")).toList();
        String found = BundledFiles.in(FOLDER, "*.md").stream()
                .flatMap(page -> matches(page, words))
                .collect(joining());
        return "# Search\n\n" + (found.isEmpty() ? "No section has all of these words." : found);
    }

    private static Stream<String> matches(String page, List<String> words) {
        String text = BundledFiles.text(page);
        return SECTION_START
                .splitAsStream(text)
                .filter(section -> words.stream().allMatch(section.toLowerCase(Locale.ROOT)::contains))
                .map(section -> "- %s: [%s](%s#%s)\n"
                        .formatted(
                                heading(text),
                                heading(section),
                                page.substring(FOLDER.length()),
                                RichText.anchor(heading(section))));
    }

    private static String heading(String markdown) {
        return markdown.lines().findFirst().orElse("").replaceFirst("^#+ ", "");
    }
}
