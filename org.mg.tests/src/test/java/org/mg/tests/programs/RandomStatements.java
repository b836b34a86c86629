package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;

/** Lets and loops, with terms of at most this depth. */
record RandomStatements(BlockDraft scope, int depth) {
    void one() {
        Dice dice = scope.dice;
        List<BlockDraft.Name> free = unpinned();
        if (!free.isEmpty() && dice.percent(30)) {
            loop();
        } else if (!free.isEmpty() && dice.percent(20)) {
            update(dice.late(free));
        } else {
            terms().named(scope.anyForm());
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

    void loop() {
        Dice dice = scope.dice;
        if (scope.depth > 2 || unpinned().isEmpty()) {
            return;
        }
        scope.draft.burn();
        List<BlockDraft.Name> carried = new ArrayList<>(List.of(dice.late(unpinned())));
        for (int more = dice.oneOf(0, 0, 1, 1, 2); more > 0; more--) {
            carried.add(companion(carried.getFirst()));
        }
        Extent count = count(carried.getFirst().form());
        Extent counter = Extent.named(scope.draft.fresh("i"), 0, Math.max(0, count.max() - 1));
        BlockDraft body = scope.loopBody();
        body.counters.add(new BlockDraft.Counter(counter, count));
        body.scalars.add(counter.text());
        body.extents.add(dice.oneOf(counter, counter.plus(Extent.ONE)));
        carried.forEach(name -> body.declare(name.text(), name.form()));

        RandomStatements inner = new RandomStatements(body, depth);
        if (dice.percent(30)) {
            inner.one();
        }
        if (dice.percent(35)) {
            body.bind(carried.getFirst().form(), body.use(carried.getFirst()));
        }
        dice.shuffled(carried).forEach(inner::update);
        if (scope.place == BlockDraft.Place.TOP_LEVEL && !scope.draft.large && dice.percent(15)) {
            body.line("print " + counter + ", " + dice.late(body.names).text());
        }
        scope.block("for %s in range(%s)".formatted(counter, count), body);
        carried.forEach(name -> scope.declare(name.text(), name.form()));
    }

    /** Another name to carry: a second one for the same tensor, a number, or any other. */
    private BlockDraft.Name companion(BlockDraft.Name first) {
        Dice dice = scope.dice;
        return switch (dice.below(4)) {
            case 0, 1 -> scope.bind(first.form(), scope.use(first));
            case 2 -> scope.bind(TermShape.SCALAR, new Leaves(scope).scalar());
            default -> dice.pick(unpinned());
        };
    }

    private Extent count(TermShape carried) {
        Dice dice = scope.dice;
        int most = scope.draft.large ? 2 : scope.depth > 1 ? 3 : 9;
        if (carried.rank() > 0 && carried.get(0).max() <= most && carried.get(0).max() > 0 && dice.percent(60)) {
            return carried.get(0);
        }
        Extent count = dice.percent(50) ? Extent.of(dice.oneOf(2, 3)) : scope.extentUpTo(most);
        return dice.percent(3) ? Extent.named("dim([1][:0], 0)", 0, 0) : count;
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
        scope.line("let " + name.text() + " = " + ways.write(dice));
        scope.declare(name.text(), form);
    }

    private List<BlockDraft.Name> unpinned() {
        return scope.names.stream()
                .filter(name -> !scope.pinned.contains(name.text()))
                .toList();
    }

    private Terms terms() {
        return new Terms(scope, depth);
    }
}
