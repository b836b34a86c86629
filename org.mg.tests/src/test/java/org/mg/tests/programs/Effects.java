package org.mg.tests.programs;

import java.util.List;

/** Prints, pictures and assertions. Only a program with a slip has assertions that may fail. */
record Effects(BlockDraft scope) {
    private static final List<String> ALWAYS = List.of(
            "%s == %<s or %<s != %<s", "not abs(%s) < -1", "close(%s, %<s) or not %<s == %<s", "all(%s != %<s) <= 1");

    private static final List<String> SOMETIMES =
            List.of("%s < 0.9", "close(%s, 0.5, 0.45)", "sum(%s) > 0 and max(%<s) < 2", "mean(%s) > 1 or %<s");

    void one() {
        Dice dice = scope.dice;
        BlockDraft.Name name = dice.late(scope.names);
        boolean isSmall = name.form().bulk() * scope.rows <= 1500;
        Terms.Ways ways = new Terms.Ways();
        ways.addIf(isSmall, 3, () -> "print " + new Leaves(scope).scalar() + ", " + name.text());
        ways.addIf(
                !scope.records.isEmpty() && !scope.draft.large,
                2,
                () -> "print \"record\", " + dice.late(scope.records).text());
        ways.add(3, () -> "print " + text(name));
        ways.addIf(isSmall, 1, () -> picture(name));
        ways.add(3, () -> assertion(ALWAYS, name));
        ways.addIf(scope.draft.fault == ProgramDraft.Fault.SLIP, 12, () -> assertion(SOMETIMES, name));
        scope.line(ways.write(dice));
    }

    private String picture(BlockDraft.Name name) {
        return scope.dice
                .oneOf(
                        "plot %1$s, {mean: mean(%2$s), x: %3$s}",
                        "scatter %1$s, sum(%2$s), %3$s", "image %1$s, ones(2, 3) * mean(%2$s)")
                .formatted(text(name), name.text(), new Leaves(scope).scalar());
    }

    private String assertion(List<String> conditions, BlockDraft.Name name) {
        return "assert " + scope.dice.pick(conditions).formatted(name.text())
                + scope.dice.oneOf("", ", \"wrong\"", ", " + text(name));
    }

    private String text(BlockDraft.Name name) {
        return "f\"at {%s}: {mean(%s)%s} of {%s:d}\""
                .formatted(
                        new Leaves(scope).scalar(),
                        name.text(),
                        scope.dice.oneOf("", ":.3f", ":12.5e", ":+.12g", ":<8.1%"),
                        scope.extentUpTo(40));
    }
}
