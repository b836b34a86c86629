package org.mg.tests.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Writes a tensor expression of a given form, and before it any statements that it needs. The text is a name, a call or
 * in brackets, so it can stand anywhere. In a loose program, any dimension but a written 1 may turn out a {@code ?}.
 */
record Terms(BlockDraft scope, int depth) {
    /** The ways to write one term. Each family adds those that suit the form. */
    static final class Ways {
        private final List<Supplier<String>> all = new ArrayList<>();

        void add(int weight, Supplier<String> way) {
            for (int i = 0; i < weight; i++) {
                all.add(way);
            }
        }

        void addIf(boolean suits, int weight, Supplier<String> way) {
            add(suits ? weight : 0, way);
        }

        String write(Dice dice) {
            return dice.pick(all).get();
        }
    }

    /** Terms add axes to their parts, and must stay below the language's limit. */
    static final int MAX_RANK = 6;

    String of(TermShape form) {
        ProgramDraft draft = scope.draft;
        if (draft.isTimeFor(ProgramDraft.Fault.SLIP)) {
            return new Faults(this).slip(form);
        }
        if (scope.place != BlockDraft.Place.GENERIC_DEF && draft.isTimeFor(ProgramDraft.Fault.PLANTED)) {
            return new Faults(this).planted(form);
        }
        if (depth <= 0 || !draft.hasFuel()) {
            return new Leaves(scope).of(form);
        }
        draft.burn();
        Terms parts = new Terms(scope, depth - dice().oneOf(1, 1, 2));
        Ways ways = new Ways();
        new Arithmetic(parts, form).offer(ways);
        new ProductTerms(parts, form).offer(ways);
        new Rearrangements(parts, form).offer(ways);
        new Gathers(parts, form).offer(ways);
        new NumericTerms(parts, form).offer(ways);
        new Defs(parts).offer(form, ways);
        new FunctionTerms(parts).offer(form, ways);
        new RecordTerms(parts).offer(form, ways);
        ways.addIf(!draft.exact, 14, () -> new GradientTerms(parts).of(form));
        ways.add(4, () -> scope.use(parts.named(form)));
        return ways.write(dice());
    }

    /** A term that is certain to read the name. */
    String using(BlockDraft.Name name, TermShape form) {
        String own = new Leaves(scope).fitted(scope.use(name), name.form(), form);
        return dice().oneOf("(%s * %s)", "(%s / 2 - %s)").formatted(own, of(form));
    }

    BlockDraft.Name named(TermShape form) {
        return scope.bind(form, of(form));
    }

    Dice dice() {
        return scope.dice;
    }

    ProgramDraft draft() {
        return scope.draft;
    }
}
