package org.mg.dsl.query;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Every name of a file that the checker resolved, in the order of the text. */
public final class Occurrences {
    private final List<Occurrence> all;

    Occurrences(CheckedProgram program) {
        Map<Span, Fact.Role> roles = new HashMap<>();
        Set<Span> carried = new HashSet<>();
        Each.only(Fact.Declaration.class, program.facts().stream()).forEach(name -> {
            roles.put(name.span(), name.role());
            if (!name.origin().equals(name.span())) {
                carried.add(name.origin());
            }
        });
        BiFunction<Span, Span, Occurrence> value = (span, origin) -> new Occurrence(
                span,
                kind(roles.getOrDefault(origin, Fact.Role.LET)),
                Optional.of(origin),
                roles.containsKey(span),
                carried.contains(origin));
        Map<Integer, Occurrence> byStart = new TreeMap<>();
        for (Fact fact : program.facts()) {
            Occurrence occurrence = switch (fact) {
                case Fact.Declaration name -> value.apply(name.span(), name.origin());
                case Fact.Use(Span span, Span origin) -> value.apply(span, origin);
                case Fact.Function(Span span, FunctionDoc doc) ->
                    new Occurrence(
                            span,
                            Occurrence.Kind.FUNCTION,
                            doc.definition(),
                            doc.definition().equals(Optional.of(span)),
                            false);
                default -> null;
            };
            if (occurrence != null) {
                byStart.putIfAbsent(fact.span().start(), occurrence);
            }
        }
        this.all = List.copyOf(byStart.values());
    }

    private static Occurrence.Kind kind(Fact.Role role) {
        return switch (role) {
            case LET, COUNTER -> Occurrence.Kind.VALUE;
            case PARAMETER -> Occurrence.Kind.PARAMETER;
            case DIMENSION -> Occurrence.Kind.DIMENSION;
        };
    }

    public List<Occurrence> all() {
        return all;
    }

    public List<Occurrence> in(Span span) {
        return Span.startingIn(all, Occurrence::span, span);
    }

    /** The name that a cursor there is in, or just behind. */
    public Optional<Occurrence> at(int offset) {
        return Span.around(all, Occurrence::span, offset);
    }

    public List<Occurrence> like(Occurrence name) {
        return all.stream().filter(name::meansTheSameAs).toList();
    }
}
