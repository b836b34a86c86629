package org.mg.dsl.fix;

import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.parser.Tokenizer;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Edit;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.syntax.Nodes;
import org.mg.dsl.util.Each;

/** For a field that a record lacks, and for a record or a field where neither can be. */
record FieldFixes(Site site) {
    private static final int MAX_PICKED = 8;
    private static final int MAX_TRIED = 24;
    private static final int MAX_QUOTED = 60;

    /** The read may be in the body of a generic def, to which a label then points. */
    Stream<Fix> misspeltRead() {
        return site.places()
                .filter(place -> isString(place)
                        || !site.analysis().facts(Fact.Field.class, place).isEmpty())
                .flatMap(read -> {
                    String name = read.text().replace("\"", "");
                    boolean isQuoted = !name.equals(read.text());
                    return Typos.closest(name, shownFields())
                            .filter(other -> isQuoted || Tokenizer.isName(other))
                            .map(other -> Fix.guess(
                                    "Change to '" + other + "'", new Edit(read, isQuoted ? '"' + other + '"' : other)));
                });
    }

    /**
     * Looks in the records of the statement, and in the lets that name its operands. Only the right name makes two
     * records match, so after the similar ones any that the record lacks is tried.
     */
    Stream<Fix> misspeltMember() {
        List<Expr> named = site.places()
                .flatMap(place -> site.firstValueOf(place).stream())
                .toList();
        List<Expr.RecordLiteral> records = Each.only(
                        Expr.RecordLiteral.class, Stream.concat(site.expressions(), Nodes.expressions(named)))
                .toList();
        List<String> known =
                Stream.concat(shownFields(), declaredFields()).distinct().toList();
        return Stream.<BiFunction<String, Stream<String>, Stream<String>>>of(Typos::closest, (_, all) -> all)
                .flatMap(choice -> records.stream().flatMap(record -> respell(record, known, choice)))
                .distinct()
                .limit(MAX_TRIED);
    }

    private static Stream<Fix> respell(
            Expr.RecordLiteral record, List<String> known, BiFunction<String, Stream<String>, Stream<String>> choice) {
        List<Expr.Member> members = record.members().stream()
                .filter(member -> member.name().isPresent())
                .toList();
        Set<String> own = Set.copyOf(
                Each.map(members, member -> member.name().orElseThrow().text()));
        return members.stream().flatMap(member -> {
            Expr.Name name = member.name().orElseThrow();
            String value = member.isShort() ? ": " + name.text() : "";
            return choice.apply(name.text(), known.stream().filter(other -> !own.contains(other)))
                    .map(other -> Fix.guess(
                            "Change the field '" + name.text() + "' to '" + other + "'",
                            new Edit(name.span(), Value.Fields.spelled(other) + value)));
        });
    }

    /** Those of the records that the diagnostic points to, at any depth. */
    private Stream<String> shownFields() {
        return site.places()
                .flatMap(place -> site.analysis().values(place).stream())
                .flatMap(FieldFixes::names);
    }

    private static Stream<String> names(Value value) {
        return value instanceof Value.Fields(var fields)
                ? Stream.concat(
                        fields.keySet().stream(), fields.values().stream().flatMap(FieldFixes::names))
                : Stream.empty();
    }

    /** Those of the types that it points to, and of the named ones, which may be in other files. */
    private Stream<String> declaredFields() {
        Stream<Span> named =
                site.analysis().visibleAt(site.span().start()).types().stream().map(Fact.Type::definition);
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
                .filter(_ ->
                        !(site.expression(record).orElse(null) instanceof Expr.Chain) && record.length() <= MAX_QUOTED)
                .limit(MAX_PICKED)
                .map(name -> Value.Fields.path(record.text(), name))
                .map(path -> Fix.guess("Write " + path, site.analysis().replacing(record, path)));
    }

    private static boolean isString(Span place) {
        return place.text().matches("\"[^\"]*\"");
    }

    /** A value that a column of text lacks. */
    Stream<Fix> misspeltLevel() {
        return site.places().filter(FieldFixes::isString).flatMap(string -> {
            Stream<String> levels = site.places()
                    .flatMap(place -> site.analysis().values(place).stream())
                    .flatMap(FieldFixes::levels);
            return Typos.closest(string.text().replace("\"", ""), levels)
                    .map(other -> Fix.guess("Change to '" + other + "'", new Edit(string, '"' + other + '"')));
        });
    }

    private static Stream<String> levels(Value value) {
        return value instanceof Value.Labels labels
                ? labels.column().levels().stream().map(Column::spelled)
                : Stream.empty();
    }
}
