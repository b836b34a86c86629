package org.mg.tests.programs;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A program for the {@link Folder}.
 *
 * @param isSound whether it was written to compile, and to run to its end
 */
record RandomProgram(String text, boolean isSound, boolean isLarge) {
    /** Ends a line that has a shape error. */
    static final String MARK = " # planted";

    /** Ends the line of a param that is set from outside, and is followed by the value. */
    private static final String GIVEN = " # given ";

    private static final List<Integer> SMALL = List.of(1, 2, 2, 3, 3, 4, 5, 7, 7, 8, 9, 13, 16, 17, 33, 33, 70);
    private static final List<Integer> LARGE = List.of(1, 7, 33, 64, 97, 130, 257, 300, 515, 1031, 20_011, 70_001);

    static RandomProgram of(long seed) {
        ProgramDraft draft = new ProgramDraft(new Dice(seed));
        BlockDraft top = new BlockDraft(draft, BlockDraft.Place.TOP_LEVEL);
        if (draft.dice.percent(25)) {
            declareParams(top);
        }
        if (draft.dice.percent(55)) {
            BlockDraft round = top.loopBody();
            varySizes(round);
            write(round);
            top.block("for round in range(3)", round);
        } else {
            fixSizes(top);
            write(top);
        }
        return of(top);
    }

    /** A loop written out, as machines write programs: long enough for its repeats to be shared, and launched from tables. */
    static RandomProgram unrolled(long seed) {
        Dice dice = new Dice(seed);
        ProgramDraft draft = Stream.generate(() -> new ProgramDraft(dice))
                .filter(candidate -> candidate.fault == ProgramDraft.Fault.NONE && !candidate.large)
                .findFirst()
                .orElseThrow();
        draft.isRepeated = true;
        BlockDraft top = new BlockDraft(draft, BlockDraft.Place.TOP_LEVEL);
        fixSizes(top);
        List<BlockDraft.Name> carried = Stream.generate(() -> new Terms(top, 1).named(top.anyForm()))
                .limit(2)
                .toList();

        BlockDraft body = top.loopBody();
        body.scalars.add("pace");
        carried.forEach(name -> body.declare(name.text(), name.form()));
        RandomStatements statements = new RandomStatements(body, 3);
        IntStream.range(0, dice.between(1, 4)).forEach(_ -> statements.one());
        for (BlockDraft.Name name : carried) {
            statements.update(name);
            // So that each repeat leaves a trace, and the values neither die out nor explode.
            top.line("let %s_start = %<s".formatted(name.text()));
            body.line("let %s = %<s_start * pace + %<s / (1 + abs(%<s))".formatted(name.text()));
        }

        int repeats = 10
                + dice.between(20_000, 60_000) / String.join("", body.lines()).length();
        int printEvery = dice.oneOf(1, 7, 40);
        for (int done = 1; done <= repeats; done++) {
            top.line("let pace = " + (dice.percent(10) ? dice.between(0, 2) : dice.between(1, 999) / 512.0));
            body.lines().forEach(top::line);
            if (done % printEvery == 0 || done == repeats) {
                body.names.stream()
                        .filter(name -> !body.isRead(name))
                        .forEach(name -> top.line("print " + name.text()));
            }
        }
        return of(top);
    }

    private static RandomProgram of(BlockDraft top) {
        ProgramDraft draft = top.draft;
        List<String> lines = new ArrayList<>(List.of("import \"library.mg\"", "let rate = 0.75"));
        if (draft.loose) {
            lines.add("def unsized(v: tensor[?]) = v");
        }
        lines.addAll(draft.definitions);
        lines.addAll(top.lines());
        return new RandomProgram(String.join("\n", lines) + "\n", draft.fault != ProgramDraft.Fault.SLIP, draft.large);
    }

    List<Integer> markedLines() {
        List<String> lines = text.lines().toList();
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).endsWith(MARK))
                .mapToObj(i -> i + 1)
                .toList();
    }

    Map<String, Double> settings() {
        return Pattern.compile("param (\\w+) = .*" + GIVEN + "(.*)")
                .matcher(text)
                .results()
                .collect(toMap(param -> param.group(1), param -> Double.valueOf(param.group(2)), (first, _) -> first));
    }

    private static void declareParams(BlockDraft top) {
        ProgramDraft draft = top.draft;
        int width = draft.dice.percent(10) ? 0 : size(draft);
        draft.definitions.add("param gain = 0.25" + draft.dice.oneOf("", GIVEN + "-1.5"));
        draft.definitions.add("param shift = -2" + draft.dice.oneOf("", GIVEN + "1"));
        draft.definitions.add("param width = " + draft.dice.oneOf("" + width, "4" + GIVEN + width));
        draft.params.addAll(List.of("gain", "gain", "shift", "width"));
        top.extents.add(Extent.named("width", width, width));
    }

    private static int size(ProgramDraft draft) {
        return draft.dice.pick(draft.large ? LARGE : SMALL);
    }

    private static void fixSizes(BlockDraft top) {
        Dice dice = top.dice;
        IntStream.range(0, 3).forEach(_ -> top.extents.add(Extent.of(size(top.draft))));
        if (top.draft.loose) {
            int size = dice.oneOf(0, 1, size(top.draft));
            top.line("let _s: tensor[s] = unsized(ones(%s)[1:])".formatted(size + 1));
            top.extents.add(Extent.named("s", size, size));
        } else if (dice.percent(10)) {
            top.line("let none = dim([1][:0], 0)");
            top.extents.add(Extent.named("none", 0, 0));
        }
    }

    /** Sizes that no optimiser knows, and that differ in each round, so that one compiled kernel meets three. */
    private static void varySizes(BlockDraft round) {
        Dice dice = round.dice;
        Extent counter = Extent.named("round", 0, 2);
        round.counters.add(new BlockDraft.Counter(counter, Extent.of(3)));
        round.extents.add(Extent.of(size(round.draft)));
        for (String name : List.of("s", "t")) {
            List<Integer> sizes = dice.shuffled(List.of(size(round.draft), size(round.draft), dice.oneOf(0, 0, 1, 7)));
            round.line("let _%s: tensor[%s] = ones(%s + %s * ((round + 1) // 2) + %s * (round // 2))"
                    .formatted(name, name, sizes.get(0), sizes.get(1) - sizes.get(0), sizes.get(2) - sizes.get(1)));
            round.extents.add(Extent.named(name, Collections.min(sizes), Collections.max(sizes)));
        }
        if (dice.percent(30)) {
            round.extents.add(Defs.uninlined(counter).plus(Extent.ONE));
        }
    }

    private static void write(BlockDraft scope) {
        Dice dice = scope.dice;
        new Terms(scope, 1).named(scope.anyForm());
        for (int i = 0; i < 20 && scope.draft.hasFuel(); i++) {
            new RandomStatements(scope, dice.between(2, 4)).one();
            if (dice.percent(3)) {
                saveAndLoad(scope);
            }
        }
        for (BlockDraft.Name name : scope.names) {
            if (!scope.isRead(name) || (!scope.draft.large && dice.percent(15))) {
                scope.line("print " + name.text());
            }
        }
    }

    private static void saveAndLoad(BlockDraft scope) {
        BlockDraft.Name saved = scope.names.getLast();
        String name = scope.draft.fresh("file");
        scope.line("save \"%s.npy\", %s".formatted(name, scope.use(saved)));
        scope.line("let %s: %s = load(\"%s.npy\")".formatted(name, saved.form().type(), name));
        scope.declare(name, saved.form());
    }
}
