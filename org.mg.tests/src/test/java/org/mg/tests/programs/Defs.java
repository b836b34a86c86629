package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        ways.add(1, () -> "blend(%s, %s)".formatted(parts.of(form), parts.of(form)));
        ways.addIf(parts.draft().loose && form.rank() > 0, 16, () -> hidden(form));
    }

    private String hidden(TermShape form) {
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
        ProgramDraft draft = parts.draft();
        TermShape outer = dice.percent(50)
                ? form
                : form.inserting(form.rank(), parts.scope().extentBeside(form));
        Map<Extent, Extent> symbols = new LinkedHashMap<>();
        TermShape inner = outer.map(extent -> symbols.computeIfAbsent(
                extent,
                _ -> extent.isOne() || (extent.isWritten() && dice.percent(25))
                        ? extent
                        : Extent.named(draft.fresh("n"), Math.min(extent.min(), 1), extent.max())));
        Def def = define(inner.select(dice.shuffled(inner.axes())), inner.part(0, form.rank()));
        Map<Extent, Extent> binding = new HashMap<>();
        symbols.forEach((actual, symbol) -> binding.put(symbol, actual));
        return call(def, binding);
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
