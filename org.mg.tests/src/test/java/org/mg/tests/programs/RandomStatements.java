package org.mg.tests.programs;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Statements, with terms of at most this depth. */
record RandomStatements(BlockDraft scope, int depth) {
    private static final int MAX_NESTING = 4;

    void one() {
        Dice dice = scope.dice;
        List<BlockDraft.Name> free = scope.unpinned();
        if (!free.isEmpty() && dice.percent(40)) {
            control();
        } else if (!free.isEmpty() && dice.percent(20)) {
            update(dice.late(free));
        } else if (dice.percent(15)) {
            RecordTerms records = new RecordTerms(terms());
            records.named(records.anyLayout());
        } else {
            terms().named(scope.anyForm());
        }
        if (dice.percent(8)) {
            new Effects(scope).one();
        }
    }

    /** Binds something that is computed from the name. */
    void derive(BlockDraft.Name from) {
        if (scope.dice.percent(30)) {
            scope.bind(from.form(), scope.use(from));
        } else {
            scope.names.remove(from);
            scope.names.add(from);
            terms().named(scope.dice.percent(50) ? from.form() : scope.anyForm());
        }
    }

    /** A loop or an if, unless there is no room or nothing to change. */
    void control() {
        Dice dice = scope.dice;
        List<BlockDraft.Name> free = scope.unpinned();
        if (scope.nesting >= MAX_NESTING || free.isEmpty()) {
            return;
        }
        scope.draft.burn();
        Branches branches = new Branches(scope, depth);
        if (scope.place == BlockDraft.Place.GENERIC_DEF && dice.percent(10)) {
            branches.decided();
        } else if (branches.canLeave() && dice.percent(20)) {
            branches.exit();
        } else if (scope.depth > 2 || dice.percent(35)) {
            branches.choice(Stream.generate(() -> dice.late(free))
                    .limit(dice.oneOf(1, 1, 2))
                    .toList());
        } else {
            new RandomLoops(scope, depth).any();
        }
    }

    void update(BlockDraft.Name name) {
        Dice dice = scope.dice;
        TermShape form = name.form();
        Gathers gathers = new Gathers(terms(), form);
        Terms.Ways ways = new Terms.Ways();
        ways.add(3, () -> terms().of(form));
        ways.add(2, () -> new Leaves(scope).of(form));
        ways.add(
                4,
                () -> dice.oneOf("%s - %s / 2", "%s / 2 + %s", "%s * %s / 2")
                        .formatted(scope.use(name), terms().of(form)));
        ways.addIf(gathers.canPut(), 5, () -> gathers.put(scope.use(name)));
        Optional<BlockDraft.RecordName> whole = scope.records.stream()
                .filter(record -> record.text().equals(name.root()))
                .findFirst();
        if (whole.isPresent() && dice.percent(50)) {
            Layout layout = whole.get().layout();
            scope.line("let %s = %<s - %s / 2".formatted(name.root(), new RecordTerms(terms()).of(layout)));
            scope.declare(name.root(), layout);
        } else {
            scope.assign(name, ways.write(dice));
        }
    }

    private Terms terms() {
        return new Terms(scope, depth);
    }
}
