package org.mg.tests.programs;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Terms that move elements about. */
record Rearrangements(Terms parts, TermShape form) {
    void offer(Terms.Ways ways) {
        Dice dice = parts.dice();
        int rank = form.rank();
        ways.addIf(rank >= 2, 5, this::transposed);
        ways.addIf(rank >= 3, 5, this::permuted);
        ways.add(5, this::reshaped);
        ways.addIf(
                rank > 0,
                2,
                () -> form.call("broadcast", parts.of(form.map(extent -> dice.percent(50) ? Extent.ONE : extent))));
        ways.addIf(rank > 0, 6, () -> sliced(dice.below(rank)));
        ways.addIf(rank > 0, 5, () -> joined(dice.below(rank)));
        ways.addIf(rank > 0 && form.bulk() * 2 <= parts.draft().room(), 5, () -> stepped(dice.below(rank)));
        ways.addIf(rank > 0, 3, () -> window(dice.below(rank)));
        for (int axis : form.axes()) {
            ways.addIf(
                    form.get(axis).equals(Extent.of(2)),
                    3,
                    () -> "stack(%s, %s, %s)"
                            .formatted(
                                    parts.of(form.without(axis)),
                                    parts.of(form.without(axis)),
                                    parts.scope().spell(axis, form)));
        }
        ways.addIf(rank > 0 && form.get(0).isWritten() && form.get(0).max() <= 3, 6, this::stacked);
        for (BlockDraft.Counter counter : parts.scope().counters) {
            int axis = form.extents().indexOf(counter.value());
            ways.addIf(
                    axis >= 0,
                    15,
                    () -> parts.of(form.with(axis, counter.count())) + subscript(axis, ":" + counter.value()));
        }
    }

    static String subscript(int axis, String index) {
        return "[" + ":, ".repeat(axis) + index + "]";
    }

    static String permute(String term, List<Integer> axes) {
        return axes.stream().map(String::valueOf).collect(joining(", ", "permute(" + term + ", ", ")"));
    }

    String transposed() {
        List<Integer> axes = new ArrayList<>(form.axes());
        Collections.swap(axes, axes.size() - 2, axes.size() - 1);
        return "transpose(" + parts.of(form.select(axes)) + ")";
    }

    private String permuted() {
        List<Integer> order = parts.dice().shuffled(form.axes());
        return permute(
                parts.of(form.select(order)),
                form.axes().stream().map(order::indexOf).toList());
    }

    private String reshaped() {
        Dice dice = parts.dice();
        TermShape from = dice.percent(50) ? form : form.select(dice.shuffled(form.axes()));
        if (from.rank() >= 2 && dice.percent(60)) {
            int axis = dice.below(from.rank() - 1);
            from = from.without(axis).with(axis, from.get(axis).times(from.get(axis + 1)));
        } else if (from.rank() < Terms.MAX_RANK) {
            from = from.inserting(dice.between(0, from.rank()), Extent.ONE);
        }
        List<Integer> open = form.axes().stream()
                .filter(axis -> !form.get(axis).isOne()
                        && form.without(axis).extents().stream().allMatch(other -> other.min() > 0))
                .toList();
        TermShape written = !open.isEmpty() && dice.percent(40) ? form.with(dice.pick(open), Extent.of(-1)) : form;
        return written.call("reshape", parts.of(from));
    }

    private String stepped(int axis) {
        Dice dice = parts.dice();
        int step = dice.oneOf(1, 2, 2, 3);
        Extent span = form.get(axis).times(Extent.of(step));
        if (!form.get(axis).isOne() && dice.percent(50)) {
            return parts.of(form.with(axis, span)) + subscript(axis, dice.oneOf("::", "::-") + step);
        }
        Extent whole = span.plus(Extent.ONE);
        return parts.of(form.with(axis, whole))
                + subscript(axis, dice.oneOf("1:" + whole + ":" + step, span + ":0:-" + step));
    }

    /** Its start is a tensor, and yet its length is known. */
    private String window(int axis) {
        Extent length = form.get(axis);
        Extent margin = parts.scope().extentUpTo(3);
        String start = parts.draft().fresh("j");
        parts.scope()
                .line("let " + start + " = "
                        + new Gathers(parts, form).indices(TermShape.SCALAR, margin.plus(Extent.ONE)));
        return parts.of(form.with(axis, length.plus(margin))) + subscript(axis, start + ":" + start + " + " + length);
    }

    private String sliced(int axis) {
        Dice dice = parts.dice();
        Extent length = form.get(axis);
        Extent margin = parts.scope().extentUpTo(Math.max(3, length.max()));
        List<String> ranges = new ArrayList<>(List.of(":" + length, margin + ":" + margin.plus(length)));
        if (!length.isOne()) {
            ranges.add(margin + ":");
            ranges.add(margin.isWritten() ? ":-" + margin : margin + ":");
            ranges.add(length.isWritten() ? "-" + length + ":" : ":" + length);
        }
        if (parts.draft().loose && !length.isOne()) {
            String start = new Gathers(parts, form).sizeBelow(margin.plus(Extent.ONE));
            ranges.add(start + ":" + start + " + " + length);
        }
        return parts.of(form.with(axis, length.plus(margin))) + subscript(axis, dice.pick(ranges));
    }

    private String joined(int axis) {
        Dice dice = parts.dice();
        Extent length = form.get(axis);
        int spelled = parts.scope().spell(axis, form);
        if (length.isWritten() && length.max() > 1) {
            List<String> pieces = new ArrayList<>();
            for (int left = length.max(); left > 0; ) {
                int piece = pieces.size() == 2 ? left : dice.between(1, left);
                pieces.add(parts.of(form.with(axis, Extent.of(piece))));
                left -= piece;
            }
            // A lone literal looks like NumPy's list of parts, and is refused.
            return "concat(%s, %s)"
                    .formatted(pieces.size() == 1 ? "1 * " + pieces.getFirst() : String.join(", ", pieces), spelled);
        }
        String cut = length.isOne()
                ? "0"
                : dice.oneOf(length.text(), "" + length.min(), parts.draft().loose ? length + " // 2" : "0");
        return "concat(%s, %s, %s)"
                .formatted(
                        parts.of(form) + subscript(axis, cut + ":" + length),
                        parts.of(form) + subscript(axis, ":" + cut),
                        spelled);
    }

    private String stacked() {
        return Stream.generate(() -> parts.of(form.without(0)))
                .limit(form.get(0).max())
                .collect(joining(", ", "[", "]"));
    }
}
