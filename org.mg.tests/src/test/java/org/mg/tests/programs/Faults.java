package org.mg.tests.programs;

/** Terms that are wrong on purpose. */
record Faults(Terms parts) {
    /** Each is an error where the first operand is {@code p x q}, the second {@code p x r}, and q and r differ. */
    private static final String[] CLASHES = {
        "%s + %s",
        "maximum(%s, %s)",
        "where(%s, 1, %s)",
        "%s @ transpose(%s)",
        "concat(%s, %s, 0)",
        "[%s, %s]",
        "einsum(\"ij,ij->\", %s, %s)",
        "contract(%s, (1), %s, (1))",
        "take_along(%s, %s, 0)",
        "put([%s], 0, %s)",
        "%s * [%s]",
        "same(%s, %s)",
        "blend(%s, %s)"
    };

    String slip(TermShape form) {
        Dice dice = parts.dice();
        if (form.rank() == 0 || dice.percent(10)) {
            return parts.of(form.inserting(0, Extent.ONE));
        }
        int axis = dice.below(form.rank());
        Extent other = dice.oneOf(
                parts.scope().extentBeside(form.without(axis)), form.get(axis).plus(Extent.ONE), Extent.ONE);
        return parts.of(dice.percent(20) ? form.select(dice.shuffled(form.axes())) : form.with(axis, other));
    }

    String planted(TermShape form) {
        BlockDraft scope = parts.scope();
        Extent rows = scope.extentUpTo(40);
        Extent columns = scope.extentUpTo(40).plus(Extent.of(2));
        String clash = parts.dice()
                .oneOf(CLASHES)
                .formatted(
                        parts.of(TermShape.of(rows, columns)), parts.of(TermShape.of(rows, columns.plus(Extent.ONE))));
        return "(sum(%s%s) * %s)".formatted(clash, BlockDraft.PLANTED, parts.of(form));
    }
}
