package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code @}, {@code contract} and {@code einsum}. */
record ProductTerms(Terms parts, TermShape form) {
    /** The interpreter visits each point of a product. */
    private static final long MAX_POINTS = 4_000_000;

    void offer(Terms.Ways ways) {
        ways.addIf(form.rank() >= 2, parts.draft().large ? 50 : 12, this::matmul);
        ways.addIf(form.rank() > 0 && form.rank() <= 4, 3, this::contract);
        ways.addIf(form.rank() <= 4, 6, this::einsum);
    }

    /** A summed dimension for operands that have these others, in a product with so many points already. */
    private Extent summed(TermShape left, TermShape right, long points) {
        return parts.scope()
                .extentUpTo(Math.min(parts.draft().room() / Math.max(left.bulk(), right.bulk()), MAX_POINTS / points));
    }

    private String matmul() {
        int last = form.rank() - 1;
        TermShape left = form.without(last);
        TermShape right = parts.dice().percent(50) ? form.without(last - 1) : TermShape.of(form.get(last));
        Extent inner = summed(left, right, form.bulk());
        return "(" + factor(left.inserting(last, inner)) + " @ " + factor(right.inserting(right.rank() - 1, inner))
                + ")";
    }

    private String factor(TermShape factor) {
        return parts.dice().percent(25) ? new Rearrangements(parts, factor).transposed() : parts.of(factor);
    }

    private String contract() {
        Dice dice = parts.dice();
        boolean isTotal = form.equals(TermShape.of(Extent.ONE, Extent.ONE));
        int split = dice.between(0, form.rank());
        TermShape left = isTotal ? TermShape.SCALAR : form.part(0, split);
        TermShape right = isTotal ? TermShape.SCALAR : form.part(split, form.rank());
        List<Integer> leftAxes = new ArrayList<>();
        List<Integer> rightAxes = new ArrayList<>();
        long points = form.bulk();
        for (int pairs = dice.oneOf(1, 1, 2); pairs > 0; pairs--) {
            Extent extent = summed(left, right, points);
            points *= Math.max(1, extent.max());
            left = paired(left, leftAxes, extent);
            right = paired(right, rightAxes, extent);
        }
        return "contract(%s, %s, %s, %s)".formatted(parts.of(left), tuple(leftAxes), parts.of(right), tuple(rightAxes));
    }

    private TermShape paired(TermShape operand, List<Integer> axes, Extent extent) {
        int place = parts.dice().between(0, operand.rank());
        axes.replaceAll(axis -> axis >= place ? axis + 1 : axis);
        axes.add(place);
        return operand.inserting(place, extent);
    }

    private static String tuple(List<Integer> axes) {
        return axes.stream().map(String::valueOf).collect(joining(", ", "(", ")"));
    }

    private String einsum() {
        Dice dice = parts.dice();
        TermShape space = form;
        for (int sums = dice.oneOf(0, 1, 1, 1, 2); sums > 0; sums--) {
            space = space.inserting(space.rank(), parts.scope().extentBeside(space));
        }
        List<List<Integer>> inputs = Stream.<List<Integer>>generate(ArrayList::new)
                .limit(dice.oneOf(1, 2, 2, 2, 3))
                .toList();
        for (int label : dice.shuffled(space.axes())) {
            int owner = dice.below(inputs.size());
            for (int i = 0; i < inputs.size(); i++) {
                if (i == owner || dice.percent(label < form.rank() ? 25 : 75)) {
                    inputs.get(i).add(label);
                }
            }
        }
        List<String> operands = new ArrayList<>();
        for (List<Integer> input : inputs) {
            if (!input.isEmpty() && input.size() < 4 && dice.percent(15)) {
                int diagonal = dice.pick(input);
                if (space.select(input).bulk() * space.get(diagonal).max()
                        <= parts.draft().room()) {
                    input.add(dice.between(0, input.size()), diagonal);
                }
            }
            // Where operands are multiplied two at a time, an infinity may meet a sum instead of its terms.
            String finite = inputs.size() > 2 && parts.draft().wild ? "minimum(maximum(%s, -9), 9)" : "%s";
            operands.add(finite.formatted(parts.of(space.select(input))));
        }
        return "einsum(\"%s->%s\", %s)"
                .formatted(
                        inputs.stream().map(ProductTerms::letters).collect(joining(",")),
                        letters(form.axes()),
                        String.join(", ", operands));
    }

    private static String letters(List<Integer> labels) {
        return labels.stream().map(label -> Character.toString('i' + label)).collect(joining());
    }
}
