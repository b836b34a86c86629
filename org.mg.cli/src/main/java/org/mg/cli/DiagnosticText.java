package org.mg.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** A diagnostic for a terminal: its first line, then the source with each operand underlined and labelled, then the hint. */
record DiagnosticText(Diagnostic diagnostic, boolean colour) {
    private record Line(SourceFile file, int number) {}

    String render() {
        Span span = diagnostic.span();
        Map<Line, List<Diagnostic.Label>> lines = new LinkedHashMap<>();
        marks().forEach(mark -> lines.computeIfAbsent(
                        new Line(mark.span().file(), mark.span().line()), _ -> new ArrayList<>())
                .add(mark));
        int gutter = lines.keySet().stream()
                        .mapToInt(line -> String.valueOf(line.number).length())
                        .max()
                        .orElse(1)
                + 2;

        String severity = diagnostic.isError() ? "error" : "warning";
        StringBuilder out =
                new StringBuilder(paint("1", Excerpt.printable(span.file().name()) + ":" + span.line() + ": "));
        out.append(paint(tint(), severity + ": "))
                .append(paint("1", Excerpt.printable(diagnostic.message())))
                .append('\n');
        SourceFile shown = span.file();
        for (Map.Entry<Line, List<Diagnostic.Label>> entry : lines.entrySet()) {
            Line line = entry.getKey();
            if (!line.file.equals(shown)) {
                out.append(" ".repeat(gutter))
                        .append(" in ")
                        .append(Excerpt.printable(line.file.name()))
                        .append('\n');
                shown = line.file;
            }
            Excerpt excerpt = new Excerpt(line.file, line.number - 1, entry.getValue());
            out.append(paint("2", ("%" + gutter + "d | ").formatted(line.number)))
                    .append(excerpt.source())
                    .append('\n');
            excerpt.annotations()
                    .forEach(row -> out.append(paint("2", " ".repeat(gutter) + " | "))
                            .append(paint(tint(), row))
                            .append('\n'));
        }
        diagnostic
                .hint()
                .ifPresent(hint -> out.append(" ".repeat(gutter))
                        .append(" ")
                        .append(paint("36", "hint: "))
                        .append(Excerpt.printable(hint))
                        .append('\n'));
        return out.toString();
    }

    /** The labels, those inside the diagnostic's own span first. That span is marked itself only if they leave it bare. */
    private List<Diagnostic.Label> marks() {
        Span span = diagnostic.span();
        Map<Boolean, List<Diagnostic.Label>> inside = diagnostic.labels().stream()
                .collect(Collectors.partitioningBy(label -> label.span().file().equals(span.file())
                        && label.span().start() >= span.start()
                        && label.span().end() <= span.end()));
        List<Diagnostic.Label> marks = new ArrayList<>(requireNonNull(inside.get(true)));
        if (marks.isEmpty()) {
            marks.add(new Diagnostic.Label(span, ""));
        }
        marks.sort(Comparator.comparingInt(label -> label.span().start()));
        marks.addAll(requireNonNull(inside.get(false)));
        return marks;
    }

    private String tint() {
        return diagnostic.isError() ? "1;31" : "1;33";
    }

    private String paint(String style, String text) {
        return colour ? "\033[" + style + "m" + text + "\033[0m" : text;
    }
}
