package org.mg.tests.programs;

import java.util.List;
import java.util.stream.Stream;

/** Terms from the numerical library. A matrix is first made well conditioned, so that rounding stays small. */
record NumericTerms(Terms parts, TermShape form) {
    /** A factorisation's derivative is slow in the interpreter. */
    private static final int MAX_SIDE = 12;

    void offer(Terms.Ways ways) {
        Dice dice = parts.dice();
        int rank = form.rank();
        boolean rounds = !parts.draft().exact;
        ways.addIf(rank > 0, 5, () -> along(dice.below(rank)));
        ways.addIf(rank > 0, 1, this::top);
        ways.addIf(rank > 0, 1, () -> padded(dice.below(rank)));
        ways.addIf(rank > 0 && form.get(0).min() > 0, 1, this::scattered);
        ways.add(1, () -> "searchsorted(sort(%s), %s)".formatted(parts.of(TermShape.of(small())), parts.of(form)));
        ways.addIf(
                rank == 1,
                1,
                () -> dice.oneOf("permutation(3, %s)", "linspace(-1, 2, %s)").formatted(form.get(0)));
        ways.addIf(rank >= 2, 1, () -> dice.oneOf("tril(", "triu(") + parts.of(form) + ")");
        ways.addIf(
                rank > 0 && rounds,
                2,
                () -> either(dice.oneOf("fft(%s, %s)", "ifft(%s, %s)").formatted(bounded(form), bounded(form)), 2));
        ways.addIf(
                rank >= 3
                        && rank <= 5
                        && form.part(1, rank - 1).extents().stream().allMatch(side -> side.min() > 0),
                25,
                this::windows);
        boolean hasMatrices = rank >= 2 && rounds && form.extents().stream().allMatch(side -> side.max() <= MAX_SIDE);
        ways.addIf(hasMatrices, 6, this::solution);
        ways.addIf(hasMatrices, 5, this::factors);
        ways.addIf(
                rank <= 2 && rounds && form.bulk() <= MAX_SIDE,
                2,
                () -> dice.oneOf("det(", "logdet(") + dominant(form.then(square(small()))) + ")");
    }

    private Extent small() {
        return parts.scope().extentUpTo(3);
    }

    private static TermShape square(Extent side) {
        return TermShape.of(side, side);
    }

    private String along(int axis) {
        List<String> exact = List.of("sort(%s, %s)", "argsort(%s, %s)", "flip(%s, %s)", "roll(%s, -5, %s)");
        List<String> rounding = List.of("cumsum(%s, %s)", "cumprod(2 * sin(%s), %s)");
        return parts.dice()
                .pick(parts.draft().exact || parts.dice().percent(50) ? exact : rounding)
                .formatted(parts.of(form), parts.scope().spell(axis, form));
    }

    /** One of a call's results. */
    private String either(String call, int results) {
        List<String> names = named(call, results);
        return parts.dice().pick(names);
    }

    private List<String> named(String call, int results) {
        List<String> names = Stream.generate(() -> parts.draft().fresh("_part"))
                .limit(results)
                .toList();
        parts.scope().line("let " + String.join(", ", names) + " = " + call);
        return names;
    }

    private String top() {
        Extent kept = form.get(form.rank() - 1);
        return either("top_k(%s, %s)".formatted(parts.of(form.with(form.rank() - 1, kept.plus(small()))), kept), 2);
    }

    private String padded(int axis) {
        return "swap_axes(swap_axes(pad(%s, %s, 1, %s, %s), %2$s, 0)[:%s], 0, %2$s)"
                .formatted(parts.of(form), axis, small(), new Leaves(parts.scope()).scalar(), form.get(axis));
    }

    private String scattered() {
        TermShape picks = TermShape.of(small());
        return "scatter_add(%s, %s, %s)"
                .formatted(
                        parts.of(form),
                        new Gathers(parts, form).indices(picks, form.get(0)),
                        parts.of(picks.then(form.without(0))));
    }

    private String windows() {
        Dice dice = parts.dice();
        int last = form.rank() - 1;
        int stride = form.bulk() * 8 <= parts.draft().room() ? dice.between(1, 2) : 1;
        int size = dice.between(1, last == 2 ? 4 : 2);
        int padding = size > 2 ? dice.below(2) : 0;
        boolean pools = dice.percent(40);
        TermShape input = form;
        for (int axis = 1; axis < last; axis++) {
            Extent reach = form.get(axis).times(Extent.of(stride));
            int margin = size - 1 - (pools ? 0 : 2 * padding);
            input = input.with(axis, margin == 0 ? reach : reach.plus(Extent.of(margin)));
        }
        if (pools) {
            return "%s_pool(%s, %s, %s)".formatted(dice.oneOf("max", "mean"), parts.of(input), size, stride);
        }
        Extent channels = small();
        TermShape filters = form.part(1, last).map(_ -> Extent.of(size)).then(TermShape.of(channels, form.get(last)));
        return "conv(%s, %s, %s, %s)"
                .formatted(parts.of(input.with(last, channels)), parts.of(filters), stride, padding);
    }

    /** Matrices whose diagonals outweigh the rest, and lie well apart. */
    private String dominant(TermShape shape) {
        String name = parts.scope().use(parts.scope().bind(shape, bounded(shape)));
        return "(%1$s / %2$s + (indices(%1$s, -1) == indices(%1$s, -2)) * (1 + indices(%1$s, -1)))"
                .formatted(name, 2 * MAX_SIDE);
    }

    private String solution() {
        int rows = form.rank() - 2;
        TermShape batch = parts.dice().percent(70) ? form.part(0, rows) : TermShape.SCALAR;
        TermShape matrices = batch.then(square(form.get(rows)));
        String solver = parts.dice().oneOf("solve", "solve", "solve_lower", "solve_upper", "lstsq");
        if (solver.equals("lstsq")) {
            Extent equations = small();
            return "lstsq(%s, %s)"
                    .formatted(dominant(matrices.with(batch.rank(), equations)), parts.of(form.with(rows, equations)));
        }
        return "%s(%s, %s)".formatted(solver, dominant(matrices), parts.of(form));
    }

    /** The factors meet again in another way than the one that gives the matrix back. */
    private String factors() {
        TermShape squares = form.with(form.rank() - 1, form.get(form.rank() - 2));
        return switch (parts.dice().below(5)) {
            case 0 -> "(%s(%s) @ %s)".formatted("cholesky", dominant(squares), parts.of(form));
            case 1 -> "(%s(%s) @ %s)".formatted("inverse", dominant(squares), parts.of(form));
            case 2 ->
                "(sin(%s) @ sin(%s))"
                        .formatted(named("qr(%s)".formatted(dominant(form)), 2).toArray());
            case 3 ->
                "(stack(%s, -1) * sin(%s) @ %%s)"
                        .formatted(named("eigh(%s)".formatted(dominant(squares)), 2)
                                .toArray())
                        .formatted(parts.of(form));
            default ->
                "(sin(%s) @ (stack(%s + diag(%3$s @ transpose(%3$s)), -1) * sin(%3$s)))"
                        .formatted(named("svd(%s)".formatted(dominant(form)), 3).toArray());
        };
    }

    /** From -1 to 1, and never NaN: what an algorithm makes of that, or of an infinity, depends on its method. */
    private String bounded(TermShape shape) {
        String name = parts.scope().use(parts.scope().bind(shape, "sin(%s)".formatted(parts.of(shape))));
        return "where(%1$s == %1$s, %1$s, 0)".formatted(name);
    }
}
