package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Calls, of earlier defs or of one that is written for the purpose. */
record Defs(Terms parts) {
    enum Kind {
        NAMED,
        UNKNOWN,
        /** Its last parameter is a number or a size. */
        GENERIC
    }

    /** All its dimensions' names stand in the first parameter. */
    record Def(String name, Kind kind, List<TermShape> parameters, List<TermShape> results) {}

    void offer(TermShape form, Terms.Ways ways) {
        ways.addIf(form.rank() < Terms.MAX_RANK, 9, () -> callOfNew(form));
        for (Def def : parts.draft().defs) {
            match(def.results.getFirst(), form).ifPresent(binding -> ways.add(12, () -> call(def, binding)));
        }
        ways.addIf(form.rank() > 0 && !form.get(0).isOne(), 5, () -> solving(form));
        ways.add(3, () -> takingARecord(form));
        ways.add(1, () -> "blend(%s, %s)".formatted(parts.of(form), parts.of(form)));
        ways.addIf(parts.draft().loose && form.rank() > 0, 16, () -> hidden(form));
    }

    String hidden(TermShape form) {
        String name = parts.draft().fresh("hide");
        parts.draft().definitions.add("def %s(a: %s) = a".formatted(name, form.unknownType()));
        return name + "(" + parts.of(form) + ")";
    }

    private Optional<Map<Extent, Extent>> match(TermShape declared, TermShape wanted) {
        Map<Extent, Extent> binding = new HashMap<>();
        boolean matches = declared.rank() == wanted.rank()
                && declared.axes().stream().allMatch(axis -> {
                    Extent symbol = declared.get(axis);
                    Extent actual = wanted.get(axis);
                    return symbol.isWritten()
                            ? symbol.equals(actual)
                            : suits(symbol, actual)
                                    && binding.computeIfAbsent(symbol, _ -> actual)
                                            .equals(actual);
                });
        return matches ? Optional.of(binding) : Optional.empty();
    }

    /** A 1 that came back as a {@code ?} would not stretch, and the checker refuses any index into a static 0. */
    private boolean suits(Extent symbol, Extent actual) {
        return actual.min() >= symbol.min()
                && actual.max() <= symbol.max()
                && actual.max() > 0
                && !(actual.isOne() && parts.draft().loose);
    }

    private String callOfNew(TermShape form) {
        Dice dice = parts.dice();
        TermShape outer = dice.percent(50)
                ? form
                : form.inserting(form.rank(), parts.scope().extentBeside(form));
        Map<Extent, Extent> symbols = new LinkedHashMap<>();
        TermShape inner = abstracted(outer, symbols);
        Def def = define(inner.select(dice.shuffled(inner.axes())), inner.part(0, form.rank()));
        Map<Extent, Extent> binding = new HashMap<>();
        symbols.forEach((actual, symbol) -> binding.put(symbol, actual));
        return call(def, binding);
    }

    /** In a def's own names, which this adds to those that it has. */
    private TermShape abstracted(TermShape form, Map<Extent, Extent> symbols) {
        return form.map(extent -> symbols.computeIfAbsent(
                extent,
                _ -> extent.isOne() || (extent.isWritten() && parts.dice().percent(25)) ? extent : like(extent)));
    }

    private Extent like(Extent extent) {
        return Extent.named(parts.draft().fresh("n"), Math.min(extent.min(), 1), extent.max());
    }

    /** The call works a dimension out from {@code 2 * h} or {@code n + 1}. */
    private String solving(TermShape form) {
        UnaryOperator<Extent> formula =
                parts.dice().percent(50) ? extent -> Extent.of(2).times(extent) : extent -> extent.plus(Extent.ONE);
        TermShape result = abstracted(form.without(0), new HashMap<>()).inserting(0, like(form.get(0)));
        BlockDraft body = typedBody(result);
        BlockDraft.Name parameter =
                body.declare(parts.draft().fresh("p"), result.with(0, formula.apply(result.get(0))));
        String name = finish(body, parameter.text() + ": " + parameter.form().type(), parameter);
        return name + "(" + parts.of(form.with(0, formula.apply(form.get(0)))) + ")";
    }

    private String takingARecord(TermShape form) {
        Layout.Chosen field = Layout.around(form, parts.scope());
        Map<Extent, Extent> symbols = new HashMap<>();
        Layout inner = field.layout().map(shape -> abstracted(shape, symbols));
        BlockDraft body = typedBody(abstracted(form, symbols));
        String parameter = body.declare(parts.draft().fresh("p"), inner).text();
        RecordTerms records = new RecordTerms(parts);
        String name = finish(
                body, parameter + ": " + records.type(inner), parts.dice().pick(body.names));
        return name + "(" + records.of(field.layout()) + ")";
    }

    private BlockDraft typedBody(TermShape result) {
        BlockDraft body = new BlockDraft(parts.draft(), BlockDraft.Place.TYPED_DEF);
        body.rows = parts.scope().rows;
        body.extents.addAll(result.extents());
        body.results = List.of(result);
        return body;
    }

    /** Gives the name of the def. */
    private String finish(BlockDraft body, String head, BlockDraft.Name used) {
        if (parts.dice().percent(30)) {
            new RandomStatements(body, parts.depth()).one();
        }
        body.line("return " + new Terms(body, parts.depth()).using(used, body.results.getFirst()));
        String name = parts.draft().fresh("f");
        parts.draft().definitions.addAll(body.under("def " + name + "(" + head + ")"));
        return name;
    }

    private Def define(TermShape first, TermShape result) {
        Dice dice = parts.dice();
        ProgramDraft draft = parts.draft();
        Kind kind = draft.loose && dice.percent(30) ? Kind.UNKNOWN : dice.oneOf(Kind.NAMED, Kind.GENERIC);
        BlockDraft body =
                new BlockDraft(draft, kind == Kind.GENERIC ? BlockDraft.Place.GENERIC_DEF : BlockDraft.Place.TYPED_DEF);
        body.extents.addAll(first.extents());
        List<TermShape> parameters = new ArrayList<>(List.of(first));
        for (int more = dice.oneOf(0, 1, 1, 2); more > 0; more--) {
            parameters.add(dice.percent(50) ? result : body.anyForm());
        }
        List<String> heads = new ArrayList<>();
        for (TermShape parameter : parameters) {
            String name = body.declare(draft.fresh("p"), parameter).text();
            heads.add(
                    switch (kind) {
                        case NAMED -> name + ": " + parameter.type();
                        case UNKNOWN -> name + ": " + parameter.unknownType();
                        case GENERIC -> name;
                    });
        }
        if (kind != Kind.NAMED) {
            first.extents().stream()
                    .filter(extent -> !extent.isWritten())
                    .distinct()
                    .forEach(extent -> body.line("let %s = dim(%s, %s)"
                            .formatted(
                                    extent,
                                    body.names.getFirst().text(),
                                    first.extents().indexOf(extent))));
        }
        if (kind == Kind.GENERIC) {
            heads.add("k");
            body.scalars.add("k");
        }
        List<TermShape> results = dice.percent(25) ? List.of(result, body.anyForm()) : List.of(result);
        body.results = results;
        body.rows = parts.scope().rows;
        if (dice.percent(50)) {
            new RandomStatements(body, parts.depth() + 1).one();
        }
        Terms terms = new Terms(body, parts.depth() + 1);
        body.line(results.stream().map(terms::of).collect(joining(", ", "return ", "")));
        Def def = new Def(draft.fresh("f"), kind, parameters, results);
        String declared = kind == Kind.NAMED && dice.percent(50)
                ? " -> " + String.join(", ", Lists.transform(results, TermShape::type))
                : "";
        draft.definitions.addAll(body.under("def %s(%s)%s".formatted(def.name, String.join(", ", heads), declared)));
        draft.defs.add(def);
        return def;
    }

    private String call(Def def, Map<Extent, Extent> binding) {
        BlockDraft scope = parts.scope();
        for (Extent symbol : def.parameters.getFirst().extents()) {
            Extent other = scope.extentUpTo(symbol.max());
            binding.putIfAbsent(
                    symbol,
                    symbol.isWritten() ? symbol : suits(symbol, other) ? other : Extent.of(Math.max(2, symbol.max())));
        }
        List<String> arguments = new ArrayList<>();
        for (TermShape parameter : def.parameters) {
            arguments.add(
                    parameter.rank() == 0 && def.kind != Kind.GENERIC && scope.dice.percent(30)
                            ? new Leaves(scope).scalar()
                            : parts.of(actual(parameter, binding)));
        }
        if (def.kind == Kind.GENERIC) {
            arguments.add(
                    scope.counters.isEmpty() || scope.dice.percent(40)
                            ? new Leaves(scope).scalar()
                            : uninlined(scope.dice.pick(scope.counters).value()).text());
        }
        String call = def.name + "(" + String.join(", ", arguments) + ")";
        if (def.results.size() == 1) {
            return call;
        }
        List<BlockDraft.Name> names = def.results.stream()
                .map(result -> scope.declare(scope.draft.fresh("r"), actual(result, binding)))
                .toList();
        scope.line("let " + String.join(", ", Lists.transform(names, BlockDraft.Name::text)) + " = " + call);
        return scope.use(names.getFirst());
    }

    private static TermShape actual(TermShape declared, Map<Extent, Extent> binding) {
        return declared.map(extent -> binding.getOrDefault(extent, extent));
    }

    /** A call that passes a size of this degree stays a call, however small the def. */
    static Extent uninlined(Extent size) {
        return size.times(size).times(size.times(size));
    }
}
