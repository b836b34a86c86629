package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A block that is being written, and what is visible at its end. */
final class BlockDraft {
    /** A tensor's name, and the depth of the loop in which it was last bound for certain. */
    record Name(String text, TermShape form, int depth) {}

    record Counter(Extent value, Extent count) {}

    enum Place {
        TOP_LEVEL,
        TYPED_DEF,
        GENERIC_DEF
    }

    /** Stands in a term for the comment that marks its line. */
    static final String PLANTED = "\0";

    final ProgramDraft draft;
    final Dice dice;
    final Place place;
    final int depth;
    final List<Name> names = new ArrayList<>();
    final List<Extent> extents = new ArrayList<>();
    final List<Counter> counters = new ArrayList<>();

    /** Numbers and sizes. */
    final List<String> scalars = new ArrayList<>();

    /** Names that must keep their binding, because a gradient is about to be taken. */
    final Set<String> pinned = new HashSet<>();

    private final Set<String> read;
    private final List<String> lines = new ArrayList<>();

    BlockDraft(ProgramDraft draft, Place place) {
        this(draft, place, 0, new HashSet<>());
    }

    private BlockDraft(ProgramDraft draft, Place place, int depth, Set<String> read) {
        this.draft = draft;
        this.dice = draft.dice;
        this.place = place;
        this.depth = depth;
        this.read = read;
    }

    BlockDraft loopBody() {
        BlockDraft body = new BlockDraft(draft, place, depth + 1, read);
        body.names.addAll(names);
        body.extents.addAll(extents);
        body.counters.addAll(counters);
        body.scalars.addAll(scalars);
        body.pinned.addAll(pinned);
        return body;
    }

    void line(String text) {
        lines.add(text.contains(PLANTED) ? text.replace(PLANTED, "") + RandomProgram.MARK : text);
    }

    void block(String head, BlockDraft body) {
        lines.addAll(body.under(head));
    }

    List<String> under(String head) {
        List<String> block = new ArrayList<>(List.of(head + " {"));
        lines.forEach(line -> block.add("  " + line));
        block.add("}");
        return block;
    }

    List<String> lines() {
        return lines;
    }

    Name declare(String text, TermShape form) {
        names.removeIf(name -> name.text.equals(text));
        names.add(new Name(text, form, depth));
        read.remove(text);
        return names.getLast();
    }

    Name bind(TermShape form, String value) {
        String text = draft.fresh("m");
        String type = draft.loose && dice.percent(10) ? form.unknownType() : form.type();
        line("let " + text + (dice.percent(30) ? ": " + type : "") + " = " + value);
        return declare(text, form);
    }

    String use(Name name) {
        read.add(name.text);
        return name.text;
    }

    boolean isRead(Name name) {
        return read.contains(name.text);
    }

    /** A dimension that can join these others without making the tensor too large. */
    Extent extentBeside(TermShape others) {
        return extentUpTo(draft.room() / others.bulk());
    }

    Extent extentUpTo(long limit) {
        List<Extent> fitting =
                extents.stream().filter(extent -> extent.max() <= limit).toList();
        return fitting.isEmpty() || dice.percent(10)
                ? Extent.of(dice.between(1, Math.clamp(limit, 1, 4)))
                : dice.pick(fitting);
    }

    TermShape anyForm() {
        if (!names.isEmpty() && dice.percent(45)) {
            return dice.late(names).form;
        }
        TermShape form = TermShape.SCALAR;
        for (int rank = dice.oneOf(0, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 4); rank > 0; rank--) {
            form = form.inserting(dice.between(0, form.rank()), extentBeside(form));
        }
        return form;
    }

    /** Counted from either end. */
    int spell(int axis, TermShape form) {
        return dice.percent(25) ? axis - form.rank() : axis;
    }
}
