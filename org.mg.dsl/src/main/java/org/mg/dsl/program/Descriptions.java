package org.mg.dsl.program;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.mg.dsl.util.Each;

/** Values as editors show them, where a large record does not fit on a line. */
public final class Descriptions {
    private static final int BRIEF_WIDTH = 40;
    private static final int LINE_WIDTH = 80;
    private static final int MAX_LINES = 200;

    private Descriptions() {}

    /** What one name is in the specialisations of a generic def, briefly. */
    public static String brief(List<Value> alternatives) {
        return alternatives.stream().map(Descriptions::brief).distinct().collect(Collectors.joining(" | "));
    }

    /** Of a large record, only the names of its fields, and of very many only the first. */
    public static String brief(Value value) {
        String whole = value.describe();
        if (whole.length() <= BRIEF_WIDTH || !(value instanceof Value.Fields(var fields))) {
            return whole;
        }
        List<String> shown = new ArrayList<>();
        int width = 0;
        for (String name : fields.keySet()) {
            width += name.length() + ", ".length();
            if (width > BRIEF_WIDTH - ", 100 more".length() && !shown.isEmpty()) {
                shown.add(fields.size() - shown.size() + " more");
                break;
            }
            shown.add(Value.Fields.spelled(name));
        }
        return "{" + String.join(", ", shown) + "}";
    }

    /** {@code name: type}, with a line for each field of a record that is too long for one. */
    public static List<String> lines(String name, Value value) {
        List<String> lines = new ArrayList<>();
        add(lines, "", name, value, "");
        return lines.size() <= MAX_LINES
                ? lines
                : Each.concat(lines.subList(0, MAX_LINES), List.of("# " + (lines.size() - MAX_LINES) + " more lines"));
    }

    private static void add(List<String> lines, String indent, String name, Value value, String comma) {
        String line = indent + name + ": " + value.describe() + comma;
        if (line.length() > LINE_WIDTH && value instanceof Value.Fields(var fields)) {
            lines.add(indent + name + ": {");
            fields.forEach((field, inner) -> add(lines, indent + "  ", Value.Fields.spelled(field), inner, ","));
            lines.add(indent + "}" + comma);
        } else {
            lines.add(line);
        }
    }
}
