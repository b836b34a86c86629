package org.mg.dsl.query;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.source.SourceFile;
import org.mg.dsl.source.Span;

/** The names of a file that the checker resolved, in the order of the text. */
public final class Occurrences {
    private final SourceFile file;
    private final Function<Span, List<Occurrence>> near;

    /** @param near gives at least those that touch a range */
    Occurrences(SourceFile file, Function<Span, List<Occurrence>> near) {
        this.file = file;
        this.near = near;
    }

    /** @param roles of a name, by its first declaration */
    static List<Occurrence> among(Collection<Fact> facts, Function<Span, Fact.Role> roles, Set<Span> carried) {
        Map<Integer, Occurrence> byStart = new TreeMap<>();
        for (Fact fact : facts) {
            Occurrence occurrence = switch (fact) {
                case Fact.Declaration(Span span, var _, var _, Span origin) ->
                    new Occurrence(
                            span, kind(roles.apply(origin)), Optional.of(origin), true, carried.contains(origin));
                case Fact.Use(Span span, Span origin) ->
                    new Occurrence(
                            span, kind(roles.apply(origin)), Optional.of(origin), false, carried.contains(origin));
                case Fact.Function(Span span, FunctionDoc doc) ->
                    new Occurrence(
                            span,
                            Occurrence.Kind.FUNCTION,
                            doc.definition(),
                            doc.definition().equals(Optional.of(span)),
                            false);
                case Fact.Type(Span span, Span origin, Span _) ->
                    new Occurrence(span, Occurrence.Kind.TYPE, Optional.of(origin), span.equals(origin), false);
                case Fact.Field(Span span, boolean declares) ->
                    new Occurrence(span, Occurrence.Kind.FIELD, Optional.of(span), declares, false);
                case Fact.ImpliedUse _,
                        Fact.Expression _,
                        Fact.Results _,
                        Fact.Import _,
                        Fact.Product _,
                        Fact.Remark _ -> null;
            };
            if (occurrence != null) {
                byStart.merge(fact.span().start(), occurrence, Occurrences::preferred);
            }
        }
        return List.copyOf(byStart.values());
    }

    /**
     * The facts of a generic def as it is written come first, and cover all its branches. But a dimension in a
     * parameter's type is read as well as declared, and only a specialisation shows that a call names a parameter.
     */
    private static Occurrence preferred(Occurrence first, Occurrence later) {
        boolean callsAParameter = first.kind() == Occurrence.Kind.FUNCTION && later.kind() == Occurrence.Kind.PARAMETER;
        return callsAParameter || (later.declares() && !first.declares()) ? later : first;
    }

    private static Occurrence.Kind kind(Fact.Role role) {
        return switch (role) {
            case LET, COUNTER -> Occurrence.Kind.VALUE;
            case PARAMETER, PARAM -> Occurrence.Kind.PARAMETER;
            case DIMENSION -> Occurrence.Kind.DIMENSION;
        };
    }

    public List<Occurrence> all() {
        return near.apply(new Span(file, 0, file.text().length()));
    }

    public List<Occurrence> in(Span span) {
        return Span.startingIn(near.apply(span), Occurrence::span, span);
    }

    /** The name that a cursor there is in, or just behind. */
    public Optional<Occurrence> at(int offset) {
        return Span.around(near.apply(new Span(file, offset, offset)), Occurrence::span, offset);
    }

    public List<Occurrence> like(Occurrence name) {
        return all().stream().filter(name::meansTheSameAs).toList();
    }
}
