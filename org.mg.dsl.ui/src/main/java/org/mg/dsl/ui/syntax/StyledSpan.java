package org.mg.dsl.ui.syntax;

import java.util.EnumMap;
import java.util.List;
import org.eclipse.swt.custom.StyleRange;

/** A piece of text with a style. */
public record StyledSpan(int offset, int length, Style style) {
    public static StyleRange[] toStyleRanges(List<StyledSpan> spans) {
        var looks = new EnumMap<Style, StyleRange>(Style.class);
        return spans.stream()
                .map(span -> span.in(looks.computeIfAbsent(span.style, Style::range)))
                .toArray(StyleRange[]::new);
    }

    public int end() {
        return offset + length;
    }

    public StyledSpan moved(int distance) {
        return new StyledSpan(offset + distance, length, style);
    }

    private StyleRange in(StyleRange look) {
        return new StyleRange(offset, length, look.foreground, null, look.fontStyle);
    }
}
