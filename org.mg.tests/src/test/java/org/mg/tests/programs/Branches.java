package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Ifs, with the jumps that end their branches. */
record Branches(BlockDraft scope, int depth) {
    /** One that changes these names, and may bind a new one. */
    void choice(List<BlockDraft.Name> carried) {
        Dice dice = scope.dice;
        List<String> conditions = Stream.generate(this::condition)
                .limit(dice.oneOf(1, 1, 1, 2, 3))
                .toList();
        int arms = conditions.size() + (dice.percent(55) ? 1 : 0);
        boolean binds = arms > conditions.size() && dice.percent(50);
        boolean isRagged = binds && scope.draft.loose && !scope.draft.isRepeated && dice.percent(60);
        String fresh = scope.draft.fresh("m");
        TermShape form = isRagged ? scope.smallForm(40) : scope.anyForm();
        List<Extent> lengths = new ArrayList<>();
        int goesOn = dice.below(conditions.size() + 1);
        for (int i = 0; i < arms; i++) {
            BlockDraft arm = scope.branch();
            RandomStatements statements = new RandomStatements(arm, depth - 1);
            if (dice.percent(20)) {
                statements.one();
            }
            carried.stream().filter(_ -> dice.percent(75)).forEach(statements::update);
            Terms terms = new Terms(arm, depth - 1);
            if (i != goesOn && canLeave() && dice.percent(35)) {
                leave(arm);
            } else if (isRagged) {
                lengths.add(scope.extentUpTo(9).plus(Extent.of(2)));
                arm.line("let " + fresh + " = " + new Defs(terms).hidden(form.inserting(0, lengths.getLast())));
            } else if (binds) {
                arm.line("let " + fresh + " = " + terms.of(form));
            }
            if (i == 0) {
                scope.block("if " + conditions.getFirst(), arm);
            } else {
                scope.nextBlock(i < conditions.size() ? "else if " + conditions.get(i) : "else", arm);
            }
        }
        carried.forEach(name -> scope.declare(name.text(), name.form()));
        if (isRagged) {
            nameLength(fresh, lengths, form);
        } else if (binds) {
            scope.declare(fresh, form);
        }
    }

    /** Names the first dimension of a tensor that has one of these, by the branch. */
    private void nameLength(String tensor, List<Extent> lengths, TermShape row) {
        Extent length = Extent.named(
                scope.draft.fresh("n"),
                lengths.stream().mapToInt(Extent::min).min().orElseThrow(),
                lengths.stream().mapToInt(Extent::max).max().orElseThrow());
        TermShape form = row.inserting(0, length);
        scope.line("let %s: %s = %1$s".formatted(tensor, form.type()));
        scope.extents.add(length);
        scope.declare(tensor, form);
    }

    boolean canLeave() {
        return scope.mayBreak || !scope.results.isEmpty();
    }

    /** An if that only leaves. */
    void exit() {
        String condition = condition();
        BlockDraft arm = scope.branch();
        leave(arm);
        scope.block("if " + condition, arm);
    }

    private void leave(BlockDraft arm) {
        if (scope.results.isEmpty() || (scope.mayBreak && scope.dice.percent(50))) {
            arm.line(scope.dice.oneOf("break", "continue"));
            return;
        }
        List<String> values = new ArrayList<>();
        for (TermShape form : scope.results) {
            String value = new Terms(arm, depth - 1).using(scope.dice.late(arm.names), form);
            // What a loop returns must not have a ? from inside the loop.
            values.add(scope.draft.loose && scope.mayBreak ? form.call("reshape", value) : value);
        }
        arm.line("return " + String.join(", ", values));
    }

    /** In a generic def, this if changes a shape, and its other branch would not check. */
    void decided() {
        Terms terms = new Terms(scope, depth - 1);
        TermShape before = scope.anyForm();
        TermShape after = scope.anyForm();
        String name = scope.draft.fresh("m");
        scope.line("let " + name + " = " + terms.of(before));
        BlockDraft taken = scope.branch();
        taken.line("let " + name + " = " + new Leaves(taken).fitted(name, before, after));
        BlockDraft other = scope.branch();
        other.line("let %s = %<s[%s0]".formatted(name, "0, ".repeat(before.rank())));
        boolean holds = scope.dice.percent(50);
        scope.block("if rank(%s) %s %s".formatted(name, holds ? "==" : ">", before.rank()), holds ? taken : other);
        scope.nextBlock("else", holds ? other : taken);
        scope.declare(name, after);
    }

    private String condition() {
        return new ConditionTerms(new Terms(scope, Math.min(depth, 2))).of();
    }
}
