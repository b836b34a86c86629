package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Loops of each kind. All of them end: a {@code while} counts its iterations. */
record RandomLoops(BlockDraft scope, int depth) {
    void any() {
        Dice dice = scope.dice;
        BlockDraft.Name first = dice.late(scope.unpinned());
        if (dice.percent(25)) {
            whileLoop(first);
        } else if (dice.percent(12) && first.form().rank() < Terms.MAX_RANK && !scope.draft.large) {
            overLayers(first);
        } else {
            Extent count = count(first.form());
            BlockDraft body = scope.loopBody();
            String head = counting(count, body);
            finish(head, body, first);
        }
    }

    /** Gives the head of a {@code for} whose variable stays below the count. */
    private String counting(Extent count, BlockDraft body) {
        Dice dice = scope.dice;
        Extent counter = Extent.named(scope.draft.fresh("i"), 0, Math.max(0, count.max() - 1));
        Leaves leaves = new Leaves(scope);
        Supplier<String> bound = () -> dice.percent(50)
                ? "floor(sqrt(%s) * %s)".formatted(leaves.uniform(TermShape.SCALAR), count.plus(Extent.ONE))
                : "maximum(0, %s - (%s))"
                        .formatted(count, new ConditionTerms(new Terms(scope, 0)).about(dice.late(scope.names)));
        Terms.Ways ways = new Terms.Ways();
        ways.add(10, count::text);
        ways.add(2, () -> dice.below(3) + ", " + count + dice.oneOf("", ", 2", ", 3"));
        ways.add(2, () -> count + " - 1, -1, " + dice.oneOf(-1, -1, -2));
        ways.add(2, bound);
        ways.add(
                1,
                () -> "floor(%s * 2), %s, %s"
                        .formatted(leaves.uniform(TermShape.SCALAR), bound.get(), dice.oneOf(1, 2)));
        ways.add(1, () -> bound.get() + " - 1, -1, -1");
        body.counters.add(new BlockDraft.Counter(counter, count));
        body.scalars.add(counter.text());
        body.extents.add(dice.oneOf(counter, counter.plus(Extent.ONE)));
        return "for %s in range(%s)".formatted(counter, ways.write(dice));
    }

    private void overLayers(BlockDraft.Name first) {
        Extent count = Extent.of(scope.dice.between(2, 3));
        Layout layer = Layout.around(first.form(), scope).layout();
        BlockDraft.RecordName layers = new RecordTerms(new Terms(scope, depth - 1)).named(layer.stacked(count));
        BlockDraft body = scope.loopBody();
        String head = counting(count, body);
        String name = scope.draft.fresh("q");
        body.line("let %s = %s[%s]"
                .formatted(name, layers.text(), body.counters.getLast().value()));
        body.declare(name, layer);
        finish(head, body, first);
    }

    private void whileLoop(BlockDraft.Name first) {
        Dice dice = scope.dice;
        ConditionTerms conditions = new ConditionTerms(new Terms(scope, 1));
        String wanted = dice.percent(60) ? conditions.about(first) : "(" + conditions.of() + ")";
        String done = scope.draft.fresh("done");
        int most = dice.between(2, scope.draft.large ? 2 : scope.depth > 1 ? 3 : 5);
        String condition = dice.oneOf("%s < %s and %s", "%s < %s and (%1$s < 2 or %s)", "%s < %s")
                .formatted(done, most, wanted);
        scope.line("let " + done + " = 0");
        BlockDraft body = scope.loopBody();
        boolean breaks = dice.percent(25);
        if (breaks) {
            BlockDraft exit = body.branch();
            exit.line("break");
            body.block("if not (" + condition + ")", exit);
        }
        body.line("let %s = %<s + 1".formatted(done));
        body.scalars.add(done);
        finish("while " + (breaks ? "true" : condition), body, first);
    }

    private void finish(String head, BlockDraft body, BlockDraft.Name first) {
        Dice dice = scope.dice;
        List<BlockDraft.Name> carried = new ArrayList<>(List.of(first));
        for (int more = dice.oneOf(0, 0, 1, 1, 2); more > 0; more--) {
            carried.add(companion(first));
        }
        body.mayBreak = true;
        carried.forEach(name -> body.declare(name.text(), name.form()));

        RandomStatements inner = new RandomStatements(body, depth);
        Branches branches = new Branches(body, depth);
        if (dice.percent(30)) {
            inner.one();
        }
        if (dice.percent(35)) {
            body.bind(first.form(), body.use(first));
        }
        for (BlockDraft.Name name : dice.shuffled(carried)) {
            if (dice.percent(25)) {
                branches.choice(List.of(name));
            } else {
                inner.update(name);
            }
            if (dice.percent(body.results.isEmpty() ? 15 : 30)) {
                branches.exit();
            }
        }
        if (dice.percent(scope.place == BlockDraft.Place.TOP_LEVEL ? 15 : 5)) {
            new Effects(body).one();
        }
        scope.block(head, body);
        carried.forEach(name -> scope.declare(name.text(), name.form()));
    }

    /** Another name to carry: a second one for the same tensor, a number, or any other. */
    private BlockDraft.Name companion(BlockDraft.Name first) {
        Dice dice = scope.dice;
        return switch (dice.below(4)) {
            case 0, 1 -> scope.bind(first.form(), scope.use(first));
            case 2 -> scope.bind(TermShape.SCALAR, new Leaves(scope).scalar());
            default -> dice.pick(scope.unpinned());
        };
    }

    private Extent count(TermShape carried) {
        Dice dice = scope.dice;
        int most = scope.draft.large ? 2 : scope.depth > 1 || scope.rows > 1 ? 3 : 9;
        if (carried.rank() > 0 && carried.get(0).max() <= most && carried.get(0).max() > 0 && dice.percent(60)) {
            return carried.get(0);
        }
        Extent count = dice.percent(50) ? Extent.of(dice.oneOf(2, 3)) : scope.extentUpTo(most);
        return dice.percent(3) ? Extent.named("dim([1][:0], 0)", 0, 0) : count;
    }
}
