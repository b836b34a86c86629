package org.mg.dsl.query;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.mg.dsl.FrontEnd;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Stmt;

/**
 * The calls into a body and out of it. Passing a def as an argument counts as a call.
 *
 * @param name that of the body, which is in the analysed file
 */
public record Calls(Analysis analysis, Span name, Project project) {
    /** A def, a test, or the rest of a file, whose name is the empty span at its start. */
    public record Body(Span name, Span whole) {
        public boolean isTopLevel() {
            return name.length() == 0;
        }
    }

    /** The calls between this body and another. Their places are in the caller. */
    public record Edge(Body other, List<Span> places) {}

    /** The def that a name stands for, if it is the user's own. */
    public static Optional<Body> defOf(Occurrence function) {
        return function.origin()
                .filter(_ -> function.kind() == Occurrence.Kind.FUNCTION && !function.isBuiltIn())
                .map(origin -> bodyAt(FrontEnd.get().parse(origin.file()).statements(), origin));
    }

    public List<Edge> incoming() {
        return edges(analysis.occurrences().in(name).stream()
                .filter(def -> def.kind() == Occurrence.Kind.FUNCTION)
                .flatMap(def -> new References(analysis, def, project)
                        .files(file -> file.text().contains(name.text())).stream()
                                .flatMap(file -> file.occurrences().like(def).stream()
                                        .filter(use -> !use.declares())
                                        .map(use -> Map.entry(
                                                bodyAt(file.statements(use.span()), use.span()), use.span())))));
    }

    public List<Edge> outgoing() {
        Map<Span, Optional<Body>> callees = new HashMap<>();
        return edges(analysis.occurrences().all().stream()
                .filter(use -> use.kind() == Occurrence.Kind.FUNCTION && !use.declares() && !use.isBuiltIn())
                .filter(use ->
                        bodyAt(analysis.statements(use.span()), use.span()).name.equals(name))
                .flatMap(use -> callees.computeIfAbsent(use.origin().orElseThrow(), _ -> defOf(use)).stream()
                        .map(callee -> Map.entry(callee, use.span()))));
    }

    private static Body bodyAt(List<Stmt> topLevel, Span place) {
        SourceFile file = place.file();
        return switch (Span.around(topLevel, Stmt::span, place.start()).orElse(null)) {
            case Stmt.Def def -> new Body(def.name().span(), def.span());
            case Stmt.Test test -> new Body(test.name().span(), test.span());
            case null, default ->
                new Body(new Span(file, 0, 0), new Span(file, 0, file.text().length()));
        };
    }

    private static List<Edge> edges(Stream<Map.Entry<Body, Span>> calls) {
        return calls
                .collect(groupingBy(Map.Entry::getKey, LinkedHashMap::new, mapping(Map.Entry::getValue, toList())))
                .entrySet()
                .stream()
                .map(edge -> new Edge(edge.getKey(), edge.getValue()))
                .toList();
    }
}
