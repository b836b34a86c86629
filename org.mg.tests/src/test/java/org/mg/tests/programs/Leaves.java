package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Ordering;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Terms without parts: names, which are cut to fit if need be, and the built-ins that make a tensor. */
record Leaves(BlockDraft scope) {
    private static final List<String> TAME = List.of("0.5", "2", "3", "-1", "1", "0.1", "-2.5", "pi", "rate");
    private static final List<String> WILD = List.of("0", "-0", "inf", "-inf", "nan", "1", "-1", "5e-324");

    String of(TermShape form) {
        Dice dice = scope.dice;
        List<BlockDraft.Name> fitting =
                scope.names.stream().filter(name -> name.form().equals(form)).toList();
        if (!fitting.isEmpty() && dice.percent(70)) {
            return scope.use(dice.late(fitting));
        }
        if (!scope.names.isEmpty() && dice.percent(55)) {
            BlockDraft.Name name = dice.late(scope.names);
            return fitted(scope.use(name), name.form(), form);
        }
        return dice.percent(2) ? fitted("load(\"table.csv\")", Folder.TABLE, form) : source(form);
    }

    /** Keeps the axes that the two forms share, drops the others, and stretches along those that are missing. */
    String fitted(String term, TermShape from, TermShape to) {
        Dice dice = scope.dice;
        List<Integer> places = new ArrayList<>();
        List<String> subscripts = new ArrayList<>();
        String text = term;
        for (int axis : from.axes()) {
            Extent extent = from.get(axis);
            List<Integer> free = to.axes().stream()
                    .filter(place -> to.get(place).equals(extent) && !places.contains(place))
                    .toList();
            if (!free.isEmpty()) {
                places.add(dice.percent(70) ? free.getFirst() : free.getLast());
                subscripts.add(":");
            } else if (extent.min() > 0 && dice.percent(50)) {
                subscripts.add(dice.oneOf("0", "-1"));
            } else {
                text = "sum(" + text + ", " + axis + ")";
                subscripts.add("0");
            }
        }
        text += places.size() < from.rank() ? subscripts.stream().collect(joining(", ", "[", "]")) : "";
        if (!Ordering.natural().isOrdered(places)) {
            text = Rearrangements.permute(
                    text, places.stream().sorted().map(places::indexOf).toList());
        }
        if (places.size() == to.rank()) {
            return text;
        }
        TermShape kept = new TermShape(to.axes().stream()
                .map(axis -> places.contains(axis) ? to.get(axis) : Extent.ONE)
                .toList());
        text = places.isEmpty() ? text : kept.call("reshape", text);
        return dice.percent(30) ? to.call("broadcast", text) : "(" + text + dice.oneOf(" * ", " - ") + source(to) + ")";
    }

    String source(TermShape form) {
        Dice dice = scope.dice;
        Terms.Ways ways = new Terms.Ways();
        ways.add(8, () -> uniform(form));
        ways.add(4, () -> "(" + uniform(form) + " - 0.5)");
        ways.add(2, () -> "floor(" + uniform(form) + " * 5 - 2)");
        ways.add(1, () -> form.call(dice.oneOf("zeros", "ones")));
        ways.add(1, () -> form.call("broadcast", scalar()));
        ways.addIf(!scope.draft.exact, 2, () -> form.call("normal", seed()));
        ways.addIf(form.rank() == 1, 3, () -> form.call("arange"));
        ways.addIf(form.rank() == 2 && form.get(0).equals(form.get(1)), 3, () -> "eye(" + form.get(0) + ")");
        boolean isSmall = form.bulk() <= 24 && form.extents().stream().allMatch(Extent::isWritten);
        ways.addIf(isSmall && form.rank() > 0, 12, () -> literal(form));
        ways.addIf(scope.draft.wild, 4, () -> "take(%s, floor(%s * %s))".formatted(WILD, uniform(form), WILD.size()));
        ways.addIf(
                scope.draft.wild,
                3,
                () -> "where(%s < 0.1, %s, %s)".formatted(uniform(form), dice.pick(WILD), uniform(form)));
        return ways.write(dice);
    }

    String uniform(TermShape form) {
        return form.call("uniform", seed());
    }

    private String seed() {
        int seed = scope.draft.serial();
        if (!scope.counters.isEmpty() && scope.dice.percent(30)) {
            return scope.dice.pick(scope.counters).value() + " - " + seed;
        }
        return scope.dice.percent(3) ? "floor(uniform(" + seed + ") * 100)" : Integer.toString(seed);
    }

    private String literal(TermShape form) {
        return form.rank() == 0
                ? scope.dice.percent(80) ? Double.toString(scope.dice.between(-12, 12) / 4.0) : number()
                : Stream.generate(() -> literal(form.without(0)))
                        .limit(form.get(0).max())
                        .collect(joining(", ", "[", "]"));
    }

    private String number() {
        return scope.dice.pick(scope.draft.wild && scope.dice.percent(50) ? WILD : TAME);
    }

    /** A number, a size, or a rank-0 tensor that has no gradient. */
    String scalar() {
        Dice dice = scope.dice;
        Terms.Ways ways = new Terms.Ways();
        ways.add(10, () -> "(" + number() + ")");
        ways.add(1, () -> "(%s %s 3)".formatted(number(), dice.oneOf("/", "//", "%", "-", "<")));
        ways.addIf(!scope.scalars.isEmpty(), 8, () -> dice.pick(scope.scalars));
        ways.add(2, () -> scope.extentUpTo(40).text());
        ways.addIf(!scope.draft.params.isEmpty(), 5, () -> dice.pick(scope.draft.params));
        ways.add(
                2,
                () -> "((%s - %s) %s %s)"
                        .formatted(
                                scope.extentUpTo(40),
                                scope.extentUpTo(40),
                                dice.oneOf("//", "%", "*"),
                                dice.oneOf(2, 3, -2)));
        return ways.write(dice);
    }
}
