package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A block that is being written, and what is visible at its end. */
final class BlockDraft {
    /** A tensor's name or a field's path, and the depth of the loop in which it was last bound for certain. */
    record Name(String text, TermShape form, int depth) {
        /** The name that a let binds. */
        String root() {
            return text.replaceFirst("\\..*", "");
        }
    }

    record RecordName(String text, Layout layout) {}

    /** A parameter that is given a function. */
    record FunctionName(String text, TermShape argument, TermShape result) {}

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

    /** How many loops are around it. */
    final int depth;

    /** How many loops and branches are. */
    int nesting;

    /** How many rows the maps around it have, multiplied. */
    long rows = 1;

    boolean mayBreak;

    /** Of the def, or none where no return may stand. */
    List<TermShape> results = List.of();

    final List<Name> names = new ArrayList<>();
    final List<RecordName> records = new ArrayList<>();
    final List<FunctionName> functions = new ArrayList<>();
    final List<Extent> extents = new ArrayList<>();
    final List<Counter> counters = new ArrayList<>();

    /** Numbers, sizes, and rank-0 tensors that have no gradient. */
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
        return inner(place, depth + 1);
    }

    BlockDraft branch() {
        BlockDraft arm = inner(place, depth);
        arm.mayBreak = mayBreak;
        return arm;
    }

    /** The body of a {@link Closure}. */
    BlockDraft functionBody() {
        BlockDraft body = inner(Place.GENERIC_DEF, depth);
        body.results = List.of();
        body.nesting = nesting;
        return body;
    }

    private BlockDraft inner(Place where, int loops) {
        BlockDraft body = new BlockDraft(draft, where, loops, read);
        body.nesting = nesting + 1;
        body.rows = rows;
        body.results = results;
        body.names.addAll(names);
        body.records.addAll(records);
        body.functions.addAll(functions);
        body.extents.addAll(extents);
        body.counters.addAll(counters);
        body.scalars.addAll(scalars);
        body.pinned.addAll(pinned);
        return body;
    }

    void line(String text) {
        lines.add(marked(text));
    }

    private static String marked(String line) {
        return line.contains(PLANTED) ? line.replace(PLANTED, "") + RandomProgram.MARK : line;
    }

    void block(String head, BlockDraft body) {
        lines.addAll(body.under(head));
    }

    /** Goes on from the block that has just ended, as an {@code else} does. */
    void nextBlock(String head, BlockDraft body) {
        block(lines.removeLast() + " " + head, body);
    }

    List<String> under(String head) {
        List<String> block = new ArrayList<>(List.of(marked(head + " {")));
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

    /** Its fields become names too. */
    RecordName declare(String text, Layout layout) {
        records.removeIf(name -> name.text.equals(text));
        records.add(new RecordName(text, layout));
        layout.fields().forEach((path, form) -> declare(text + "." + path, form));
        return records.getLast();
    }

    /** A field gets its new value in a copy of the record. */
    void assign(Name name, String value) {
        String path = name.text;
        String whole = value;
        for (int dot = path.lastIndexOf('.'); dot >= 0; dot = path.lastIndexOf('.')) {
            whole = "{...%s, %s: %s}".formatted(path.substring(0, dot), path.substring(dot + 1), whole);
            path = path.substring(0, dot);
        }
        line("let " + path + " = " + whole);
        declare(name.text, name.form);
    }

    List<Name> unpinned() {
        return names.stream().filter(name -> !pinned.contains(name.root())).toList();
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
        return extentUpTo(draft.room() / rows / others.bulk());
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

    /** Its bulk is at most the limit, and its rank at most 2. */
    TermShape smallForm(long limit) {
        TermShape form = TermShape.SCALAR;
        for (int rank = dice.oneOf(0, 1, 1, 2, 2); rank > 0; rank--) {
            form = form.inserting(0, extentUpTo(limit / form.bulk()));
        }
        return form;
    }

    /** Counted from either end. */
    int spell(int axis, TermShape form) {
        return dice.percent(25) ? axis - form.rank() : axis;
    }
}
