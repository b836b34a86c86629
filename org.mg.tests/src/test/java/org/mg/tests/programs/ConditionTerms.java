package org.mg.tests.programs;

/** Conditions, which hold about half of the time. */
record ConditionTerms(Terms parts) {
    String of() {
        Dice dice = parts.dice();
        BlockDraft scope = parts.scope();
        Leaves leaves = new Leaves(scope);
        ConditionTerms simpler = new ConditionTerms(new Terms(scope, parts.depth() - 1));
        Terms.Ways ways = new Terms.Ways();
        ways.addIf(!scope.names.isEmpty(), 8, () -> about(dice.late(scope.names)));
        ways.add(3, () -> simpler.parts.of(TermShape.SCALAR) + comparison() + "0.4");
        ways.add(2, () -> leaves.uniform(TermShape.SCALAR) + " < 0.5");
        ways.add(2, () -> leaves.scalar() + comparison() + "1");
        ways.addIf(
                !scope.counters.isEmpty(),
                8,
                () -> dice.pick(scope.counters).value() + dice.oneOf(" % 2", " % 2 == 0", " == 1", " > 1"));
        ways.add(1, () -> dice.oneOf("true", "false"));
        ways.add(1, () -> simpler.parts.of(TermShape.of(Extent.ONE, Extent.ONE)));
        ways.add(1, () -> dice.oneOf("any(%s > 0.9)", "all(%s > 0.1)").formatted(simpler.parts.of(scope.anyForm())));
        ways.add(2, this::guardedIndex);
        if (parts.depth() > 0) {
            ways.add(2, () -> dice.oneOf("not %s", "not (%s)").formatted(simpler.of()));
            ways.add(6, () -> dice.oneOf("%s and %s", "%s or %s", "(%s or %s)").formatted(simpler.of(), simpler.of()));
        }
        return ways.write(dice);
    }

    String about(BlockDraft.Name name) {
        Dice dice = parts.dice();
        return dice.oneOf("mean(%s)", "(sum(%s) %% 0.7)", "(max(%s) / 2)")
                        .formatted(parts.scope().use(name))
                + comparison()
                + dice.oneOf("0", "0.25", "0.45");
    }

    private String comparison() {
        return parts.dice().oneOf(" < ", " > ", " <= ", " >= ");
    }

    /** Its right side would fail where the left one settles it. */
    private String guardedIndex() {
        Extent length = parts.scope().extentUpTo(9);
        Extent twice = length.times(Extent.of(2)).plus(Extent.ONE);
        String index = parts.draft().fresh("j");
        parts.scope()
                .line("let " + index + " = " + new Gathers(parts, TermShape.SCALAR).indices(TermShape.SCALAR, twice));
        return parts.dice()
                .oneOf("(%s < %s and %s[%1$s] > 0.3)", "(%s >= %s or %s[%1$s] > 0.3)")
                .formatted(index, length, new Leaves(parts.scope()).of(TermShape.of(length)));
    }
}
