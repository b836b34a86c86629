package org.mg.tests.programs;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.syntax.Stmt;

/** Cuts a program down for as long as it stays interesting. Most cuts do not check, and so cost little. */
final class Shrinker {
    private record Cut(Span span, String replacement) {
        int saving() {
            return span.length() - replacement.length();
        }

        String applied() {
            String text = span.file().text();
            return text.substring(0, span.start()) + replacement + text.substring(span.end());
        }
    }

    private final Predicate<String> isInteresting;
    private final Instant deadline;

    private Shrinker(Predicate<String> isInteresting, Instant deadline) {
        this.isInteresting = isInteresting;
        this.deadline = deadline;
    }

    /** The smallest program found by the deadline. */
    static String shrink(String program, Instant deadline, Predicate<String> isInteresting) {
        Shrinker shrinker = new Shrinker(isInteresting, deadline);
        return shrinker.byCuts(shrinker.byStretches(program));
    }

    private boolean hasTime() {
        return Instant.now().isBefore(deadline);
    }

    /** Drops ever shorter stretches of lines, since a long program has too many single cuts to try. */
    private String byStretches(String program) {
        List<String> lines = program.lines().map(line -> line + "\n").toList();
        for (int length = lines.size() / 2; length > 1; length /= 2) {
            for (int end = lines.size(); end >= length && hasTime(); end -= length) {
                List<String> fewer = new ArrayList<>(lines);
                fewer.subList(end - length, end).clear();
                if (isInteresting.test(String.join("", fewer))) {
                    lines = fewer;
                }
            }
        }
        return String.join("", lines);
    }

    private String byCuts(String program) {
        String text = program;
        // After a success the same cuts come first again, so go on from that place, and start over only at the end.
        for (int before = Integer.MAX_VALUE; text.length() < before && hasTime(); ) {
            before = text.length();
            List<Cut> cuts = cuts(text);
            for (int i = 0; i < cuts.size() && hasTime(); ) {
                String smaller = cuts.get(i).applied();
                if (isInteresting.test(smaller)) {
                    text = smaller;
                    cuts = cuts(text);
                } else {
                    i++;
                }
            }
        }
        return text;
    }

    /** Later statements first, since nothing depends on them. */
    private static List<Cut> cuts(String text) {
        List<Stmt> statements = Nodes.all(FrontEnd.get()
                        .parse(SourceFile.of(Path.of("program.mg"), text))
                        .statements())
                .toList()
                .reversed();
        return Stream.concat(
                        statements.stream().flatMap(Shrinker::ofStatement),
                        statements.stream().flatMap(Shrinker::ofExpressions))
                .filter(cut -> cut.saving() > 0)
                .toList();
    }

    private static Stream<Cut> ofStatement(Stmt statement) {
        Span lines = statement.span().lines();
        Stream.Builder<Cut> cuts = Stream.<Cut>builder().add(new Cut(lines, ""));
        for (Stmt.Block block : Nodes.blocks(statement)) {
            List<Stmt> inside = block.statements();
            if (!inside.isEmpty()) {
                String body = inside.getFirst()
                        .span()
                        .to(inside.getLast().span())
                        .lines()
                        .text();
                cuts.add(new Cut(
                        lines,
                        statement instanceof Stmt.For loop
                                ? body.replaceAll("\\b" + loop.counter().text() + "\\b", "1")
                                : body));
            }
        }
        if (statement instanceof Stmt.Let let) {
            String name = let.bindings().getFirst().name().text();
            Span rest =
                    new Span(lines.file(), lines.start(), lines.file().text().length());
            String after = rest.text().substring(lines.length());
            cuts.add(new Cut(let.bindings().getFirst().span(), name));
            // Its uses become another name that it mentions.
            Nodes.expressions(let)
                    .filter(Expr.Name.class::isInstance)
                    .map(other -> other.span().text())
                    .distinct()
                    .forEach(other -> cuts.add(new Cut(rest, after.replaceAll("\\b" + name + "\\b", other))));
        }
        return cuts.build();
    }

    /** Each expression becomes one that lies inside it, the smallest first, or a number. */
    private static Stream<Cut> ofExpressions(Stmt statement) {
        List<Span> spans = Nodes.expressions(statement).map(Expr::span).toList();
        return spans.stream()
                .flatMap(outer -> Stream.concat(
                                Stream.of("2"),
                                spans.stream()
                                        .filter(outer::contains)
                                        .map(Span::text)
                                        .filter(inner -> !inner.matches("[-.0-9]+")))
                        .distinct()
                        .sorted(Comparator.comparingInt(String::length))
                        .map(inner -> new Cut(outer, inner)));
    }
}
