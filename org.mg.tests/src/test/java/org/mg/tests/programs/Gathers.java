package org.mg.tests.programs;

import java.util.List;

/** Terms that take indices. */
record Gathers(Terms parts, TermShape form) {
    void offer(Terms.Ways ways) {
        int rank = form.rank();
        ways.addIf(rank < Terms.MAX_RANK, 4, this::indexed);
        ways.addIf(rank < Terms.MAX_RANK, 4, this::take);
        ways.addIf(rank > 0, 3, this::takeAlong);
        ways.addIf(
                rank > 0 && form.get(rank - 1).min() > 0,
                2,
                () -> "one_hot(%s, %s)"
                        .formatted(indices(form.without(rank - 1), form.get(rank - 1)), form.get(rank - 1)));
        ways.addIf(canPut(), 6, () -> put(parts.of(form)));
    }

    boolean canPut() {
        return form.rank() > 0
                && (form.get(0).min() > 0 || !countersBelow(form.get(0)).isEmpty());
    }

    String put(String target) {
        String row = parts.dice().percent(15) ? new Leaves(parts.scope()).scalar() : parts.of(form.without(0));
        return "put(%s, %s, %s)".formatted(target, index(form.get(0)), row);
    }

    private Extent rows(TermShape others) {
        Extent rows = parts.scope().extentBeside(others);
        return rows.min() > 0 ? rows : rows.plus(Extent.ONE);
    }

    private String indexed() {
        int axis = parts.dice().between(0, form.rank());
        Extent rows = rows(form);
        return parts.of(form.inserting(axis, rows)) + Rearrangements.subscript(axis, index(rows));
    }

    private String take() {
        int split = parts.dice().between(0, form.rank());
        TermShape row = form.part(split, form.rank());
        Extent rows = rows(row);
        return "take(%s, %s)".formatted(parts.of(row.inserting(0, rows)), indices(form.part(0, split), rows));
    }

    private String takeAlong() {
        int axis = parts.dice().below(form.rank());
        Extent rows = rows(form.without(axis));
        return "take_along(%s, %s, %s)"
                .formatted(
                        parts.of(form.with(axis, rows)),
                        indices(form, rows),
                        parts.scope().spell(axis, form));
    }

    private List<String> countersBelow(Extent limit) {
        return parts.scope().counters.stream()
                .filter(counter -> counter.count().equals(limit) && limit.max() > 0)
                .map(counter -> counter.value().text())
                .toList();
    }

    String index(Extent limit) {
        Dice dice = parts.dice();
        List<String> counters = countersBelow(limit);
        Terms.Ways ways = new Terms.Ways();
        ways.addIf(!counters.isEmpty(), 12, () -> dice.oneOf("", limit + " - 1 - ") + dice.pick(counters));
        ways.addIf(limit.min() > 0, 1, () -> "-" + dice.between(1, limit.min()));
        ways.addIf(limit.min() > 0, 3, () -> sizeBelow(limit));
        ways.addIf(limit.min() > 0, 1, () -> indices(TermShape.SCALAR, limit));
        return isOff() ? dice.oneOf(limit + " - " + parts.scope().extentUpTo(3), "2", "-2") : ways.write(dice);
    }

    String sizeBelow(Extent limit) {
        Dice dice = parts.dice();
        List<BlockDraft.Counter> counters = parts.scope().counters;
        return !counters.isEmpty() && dice.percent(70)
                ? "(%s - %s) %% %s".formatted(dice.pick(counters).value(), dice.below(3), limit)
                : Integer.toString(dice.below(limit.min()));
    }

    String indices(TermShape shape, Extent limit) {
        Dice dice = parts.dice();
        if (shape.rank() < Terms.MAX_RANK
                && shape.bulk() * limit.max() <= parts.draft().room()
                && dice.percent(parts.scope().rows > 1 ? 60 : 25)) {
            String scores = parts.of(shape.inserting(0, limit));
            return dice.oneOf("argmax(", "argmin(") + scores + ", 0)[0]";
        }
        String indices = "floor(%s * %s)".formatted(new Leaves(parts.scope()).uniform(shape), limit);
        return isOff() ? indices + dice.oneOf(" + 1", " - 1", " / 2", " * inf") : indices;
    }

    private boolean isOff() {
        return parts.draft().fault == ProgramDraft.Fault.SLIP && parts.dice().percent(25);
    }
}
