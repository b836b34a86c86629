package org.mg.tests.programs;

import java.util.List;
import java.util.function.UnaryOperator;

/** Records, and the tensors that are read from them. */
record RecordTerms(Terms parts) {
    void offer(TermShape form, Terms.Ways ways) {
        Dice dice = parts.dice();
        BlockDraft scope = parts.scope();
        ways.add(6, () -> {
            Layout.Chosen field = Layout.around(form, scope);
            return of(field.layout())
                    + (dice.percent(80) ? "." + field.path() : field.path().replaceAll("\\.?(\\w+)", "[\"$1\"]"));
        });
        ways.add(1, () -> "({%s, b: %s} * 2).%1$s".formatted(scope.use(parts.named(form)), parts.of(form)));
        ways.addIf(
                form.rank() == 0,
                8,
                () -> dice.oneOf("sum", "mean", "max", "min", "norm", "any", "all") + "(" + of(anyLayout()) + ")");
        ways.add(2, () -> {
            Layout layout = anyLayout();
            return new Leaves(scope).fitted("flatten(" + of(layout) + ")", layout.flattened(), form);
        });
    }

    Layout anyLayout() {
        BlockDraft scope = parts.scope();
        return !scope.records.isEmpty() && parts.dice().percent(60)
                ? parts.dice().late(scope.records).layout()
                : Layout.around(scope.anyForm(), scope).layout();
    }

    BlockDraft.RecordName named(Layout layout) {
        String value = of(layout);
        String name = parts.draft().fresh("q");
        // A generic def may lack the dimensions that a named type mentions.
        boolean isTyped = parts.scope().place != BlockDraft.Place.GENERIC_DEF
                && parts.dice().percent(30);
        parts.scope().line("let " + name + (isTyped ? ": " + type(layout) : "") + " = " + value);
        return parts.scope().declare(name, layout);
    }

    String type(Layout layout) {
        String written = layout.spelled(parts.dice(), TermShape::type);
        if (parts.dice().percent(30)) {
            return written;
        }
        String name = parts.draft().fresh("Type");
        parts.draft().definitions.add("type " + name + " = " + written);
        return name;
    }

    String of(Layout layout) {
        Dice dice = parts.dice();
        ProgramDraft draft = parts.draft();
        List<BlockDraft.RecordName> fitting = parts.scope().records.stream()
                .filter(name -> name.layout().equals(layout))
                .toList();
        Terms.Ways ways = new Terms.Ways();
        ways.add(5, () -> layout.spelled(dice, parts::of));
        ways.addIf(!fitting.isEmpty(), 20, () -> dice.late(fitting).text());
        if (parts.depth() >= 0 && draft.hasFuel()) {
            draft.burn();
            new RecordTerms(new Terms(parts.scope(), parts.depth() - 1)).offerOperations(layout, ways);
        }
        return ways.write(dice);
    }

    private void offerOperations(Layout layout, Terms.Ways ways) {
        Dice dice = parts.dice();
        Arithmetic arithmetic = new Arithmetic(parts, TermShape.SCALAR);
        ways.add(3, () -> arithmetic.unary(of(layout)));
        ways.add(5, () -> arithmetic.combined(of(layout), dice.percent(60) ? of(layout) : parts.of(TermShape.SCALAR)));
        ways.add(1, () -> "where(%s > 0.5, %s, zeros_like(%s))".formatted(of(layout), of(layout), of(layout)));
        ways.add(1, () -> "blend(%s, %s)".formatted(of(layout), of(layout)));
        ways.add(1, () -> "{...%s, ...%s}".formatted(of(layout), of(layout)));
        ways.add(2, () -> "unflatten(%s, %s)".formatted(parts.of(layout.flattened()), of(layout)));
        ways.addIf(!parts.draft().exact, 5, () -> new GradientTerms(parts).of(layout));
        ways.addIf(layout.rank() < Terms.MAX_RANK && layout.bulk() < 400, 3, () -> {
            Extent rows = Extent.of(dice.between(1, 3));
            return of(layout.stacked(rows)) + "[" + gathers().index(rows) + "]";
        });
        layout.rows().ifPresent(rows -> offerStacks(layout.map(form -> form.without(0)), rows, ways));
    }

    private void offerStacks(Layout row, Extent rows, Terms.Ways ways) {
        Extent more = rows.plus(Extent.ONE);
        ways.add(2, () -> of(row.stacked(more)) + "[1:" + more + "]");
        ways.add(
                2,
                () -> "take(%s, %s)".formatted(of(row.stacked(more)), gathers().indices(TermShape.of(rows), more)));
        ways.addIf(
                rows.min() > 0,
                3,
                () -> "put(%s, %s, %s)"
                        .formatted(of(row.stacked(rows)), gathers().index(rows), of(row)));
        ways.addIf(rows.equals(Extent.of(2)), 4, () -> "stack(%s, %s, 0)".formatted(of(row), of(row)));
        ways.addIf(
                rows.isWritten() && rows.max() > 1,
                2,
                () -> "concat(%s, %s, 0)"
                        .formatted(of(row.stacked(Extent.ONE)), of(row.stacked(Extent.of(rows.max() - 1)))));
        FunctionTerms functions = new FunctionTerms(parts);
        ways.addIf(
                functions.suitsMap(rows) && (rows.min() > 0 || !parts.draft().loose),
                4,
                () -> functions.mapped(
                        rows, TermShape.SCALAR, body -> new RecordTerms(body).of(row), UnaryOperator.identity()));
    }

    private Gathers gathers() {
        return new Gathers(parts, TermShape.SCALAR);
    }
}
