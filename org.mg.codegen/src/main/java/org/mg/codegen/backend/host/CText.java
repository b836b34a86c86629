package org.mg.codegen.backend.host;

import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;

/** Users' text inside C and C++, where it must stay text. */
final class CText {
    private CText() {}

    /** Nothing in it ends the comment or the line, starts another, or changes the direction of writing. */
    static String comment(String text) {
        String visible = text.codePoints()
                .mapToObj(c -> Character.isISOControl(c) || Character.getType(c) == Character.FORMAT
                        ? "<U+%04X>".formatted(c)
                        : Character.toString(c))
                .collect(Collectors.joining());
        return "/* " + visible.replaceAll("(?<=\\*)(?=/)|(?<=/)(?=\\*)", " ") + " */";
    }

    /** In ASCII. A question mark could be part of a trigraph. */
    static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
            if (unit < ' ' || unit > '~') {
                literal.append("\\%03o".formatted(Byte.toUnsignedInt(unit)));
            } else {
                literal.append("\"\\?".indexOf(unit) < 0 ? "" : "\\").append((char) unit);
            }
        }
        return literal.append('"').toString();
    }
}
