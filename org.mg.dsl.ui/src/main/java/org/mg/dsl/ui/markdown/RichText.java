package org.mg.dsl.ui.markdown;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.eclipse.swt.custom.StyleRange;
import org.eclipse.swt.custom.StyledText;

/**
 * Markdown as text and styles. A link's style has its destination as its data.
 *
 * @param anchors the offset of each heading, by the name that links give it
 */
public record RichText(String text, List<StyleRange> styles, Map<String, Integer> anchors) {
    private static final Parser PARSER =
            Parser.builder().extensions(List.of(TablesExtension.create())).build();

    public static RichText of(String markdown) {
        var writer = new RichTextWriter();
        PARSER.parse(markdown).accept(writer);
        return writer.result();
    }

    /** As GitHub names a heading. */
    public static String anchor(String heading) {
        return heading.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\w -]", "")
                .replace(' ', '-');
    }

    public void showIn(StyledText widget) {
        widget.setText(text);
        widget.setStyleRanges(styles.toArray(StyleRange[]::new));
    }
}
