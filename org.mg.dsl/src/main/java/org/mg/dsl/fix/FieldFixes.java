package org.mg.dsl.fix;

import java.util.stream.Collectors;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.util.Each;
import org.mg.dsl.source.Edit;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.program.Fact;
import java.util.List;
import org.mg.dsl.syntax.Nodes;
import java.util.Set;
import org.mg.dsl.source.Span;
import java.util.stream.Stream;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.Value;
import java.util.stream.Gatherers;


/** For a field that a record lacks, and for a record or a field where neither can be. */
record FieldFixes(Site site) {
    private static final int MAX_PICKED = 8;
    private static final int MAX_QUOTED = 60;

    /** The read may be in the body of a generic def, to which a label then points. */
    Stream<Fix> misspeltRead() {
        return site.places()
                .filter(place -> !site.analysis().facts(Fact.Field.class, place).isEmpty())
                .flatMap(read -> {
                    String name = read.text().replace("\"", "");
                    boolean isQuoted = !name.equals(read.text());
                    return Typos.closest(name, shownFields())
                            .filter(other -> isQuoted || Tokenizer.isName(other))
                            .map(other -> Fix.guess(
                                    "Change to '" + other + "'", new Edit(read, isQuoted ? '"' + other + '"' : other)));
                });
    }

    /** Looks in the records of the statement, and in the lets that name its operands. */
    Stream<Fix> misspeltMember() {
        List<Expr> named = site.places().flatMap(place -> site.firstValueOf(place).stream()).toList();
        List<String> known = Stream.concat(shownFields(), declaredFields()).distinct().toList();
        return Each.only(Expr.RecordLiteral.class, Stream.concat(site.expressions(), Nodes.expressions(named)))
                .flatMap(record -> {
                    Set<String> own = record.members().stream()
                            .flatMap(member -> member.name().stream())
                            .map(Expr.Name::text)
                            .collect(Collectors.toSet());
                    List<String> lacking = known.stream().filter(name -> !own.contains(name)).toList();
                    return record.members().stream().flatMap(member -> respell(member, lacking));
                })
                .limit(MAX_PICKED * Typos.MAX_SUGGESTIONS);
    }

    private static Stream<Fix> respell(Expr.Member member, List<String> candidates) {
        return member.name().stream()
                .flatMap(name -> Typos.closest(name.text(), candidates.stream())
                        .map(other -> Fix.guess(
                                "Change the field '" + name.text() + "' to '" + other + "'",
                                new Edit(
                                        name.span(),
                                        Value.Fields.spelled(other) + (member.isShort() ? ": " + name.text() : "")))));
    }

    /** Those of the records that the diagnostic points to, at any depth. */
    private Stream<String> shownFields() {
        return site.places()
                .flatMap(place -> site.analysis().values(place).stream())
                .flatMap(FieldFixes::names);
    }

    private static Stream<String> names(Value value) {
        return value instanceof Value.Fields(var fields)
                ? Stream.concat(fields.keySet().stream(), fields.values().stream().flatMap(FieldFixes::names))
                : Stream.empty();
    }

    /** Those of the types that it points to, and of the named ones, which may be in other files. */
    private Stream<String> declaredFields() {
        Stream<Span> named = site.analysis().visibleAt(site.span().start()).types().stream()
                .map(Fact.Type::definition);
        return Stream.concat(site.diagnostic().labels().stream().map(Diagnostic.Label::span), named)
                .flatMap(type -> Tokenizer.tokens(type.lines()).stream()
                        .gather(Gatherers.windowSliding(2))
                        .filter(pair -> pair.getLast().is(":")))
                .map(pair -> pair.getFirst().text().replace("\"", ""));
    }

    /** {@code a.T}, {@code a.ndim} and {@code a.shape[0]}. */
    Stream<Fix> numpyAttribute() {
        Span tensor = site.span();
        return Each.only(Expr.Selection.class, site.expressions())
                .filter(selection -> selection.target().span().equals(tensor))
                .flatMap(selection -> switch (selection.field().text()) {
                    // NumPy's reverses all axes, and ours the last two.
                    case "T" -> Stream.of(call(selection.span(), isMatrix(tensor), "transpose"));
                    case "ndim" -> Stream.of(call(selection.span(), true, "rank"));
                    case "shape" -> dimension(selection);
                    default -> Stream.empty();
                });
    }

    private boolean isMatrix(Span tensor) {
        return site.analysis().shape(tensor).filter(shape -> shape.rank() == 2).isPresent();
    }

    private Stream<Fix> dimension(Expr.Selection shape) {
        return Each.only(Expr.Indexing.class, site.expressions())
                .filter(indexing -> indexing.target().equals(shape))
                .map(indexing -> indexing.subscripts().getFirst())
                .map(axis -> call(
                        shape.span().to(axis.span()),
                        true,
                        "dim",
                        axis.indices().getFirst().span().text()));
    }

    private Fix call(Span replaced, boolean isSure, String function, String... more) {
        String text = site.wrap(site.span(), function, more).text();
        return new Fix("Write " + text, List.of(new Edit(replaced, text)), isSure ? Fix.Kind.SAFE : Fix.Kind.GUESS);
    }

    /** Where a tensor is needed. */
    Stream<Fix> pickAField() {
        Span record = site.span();
        return site.analysis().fields(record).keySet().stream()
.filter(_ -> !(site.expression(record).orElse(null) instanceof Expr.Chain) && record.length() <= MAX_QUOTED)
                .limit(MAX_PICKED)
                .map(name -> Value.Fields.path(record.text(), name))
                .map(path -> Fix.guess("Write " + path, site.analysis().replacing(record, path)));
    }
}
