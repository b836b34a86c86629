package org.mg.tests.programs;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.driver.Stage;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.DeepStack;

/** A run over many seeds, which keeps count, and leaves each faulty program in its folder, shrunk. */
final class Campaign implements AutoCloseable {
    /** Shrinking compiles the program anew for each cut that checks. */
    private static final Duration TIME_TO_SHRINK = Duration.ofMinutes(2);

    private static final List<Stage> MLIR_STAGES = List.of(Stage.MLIR, Stage.MG, Stage.STRUCTURED);

    private final Folder folder;
    private final Judge judge;
    private final Multiset<String> counts = TreeMultiset.create();
    private final List<String> faults = new ArrayList<>();

    Campaign(Path path) {
        folder = Folder.create(path);
        judge = new Judge(folder);
    }

    void interpret(long seed) {
        counts.add("programs");
        counts.add(run(seed, RandomProgram.of(seed), Optional.empty()).kind().name());
    }

    void compare(long seed, RandomProgram program, ElementType precision) {
        Setup setup = Setup.of(seed, program.isLarge()).in(precision);
        Verdict verdict = run(seed, program, Optional.of(setup));
        counts.add("programs");
        counts.add(verdict.kind().name());
        if (verdict.agrees()) {
            counts.addAll(setup.flags());
            counts.add(program.isLarge() ? "large" : "small");
            if (seed % 8 == 0) {
                counts.add("again, folded");
                run(seed, program, Optional.of(Setup.folding().in(precision)));
            } else if (seed % 16 == 2) {
                counts.add("again, with --check-nan: "
                        + run(seed, program, Optional.of(setup.checkingNan())).kind());
            } else if (seed % 8 == 4) {
                counts.add("again, through MLIR");
                run(
                        seed,
                        program,
                        Optional.of(setup.through(MLIR_STAGES.get(Math.floorMod(seed, MLIR_STAGES.size())))));
            }
        }
    }

    private Verdict run(long seed, RandomProgram program, Optional<Setup> setup) {
        Verdict verdict = DeepStack.call(() -> judge.on(program, setup));
        if (verdict.isFault()) {
            report(seed, program, setup, verdict);
        }
        return verdict;
    }

    private void report(long seed, RandomProgram program, Optional<Setup> setup, Verdict verdict) {
        String flags = setup.map(Setup::toString).orElse("--device reference");
        folder.write(seed + ".whole.mg", program.text());
        String text =
                verdict.survivesShrinking() ? DeepStack.call(() -> shrunk(program, setup, verdict)) : program.text();
        Verdict last = text.equals(program.text()) ? verdict : judge.on(new RandomProgram(text, false, false), setup);
        String fault = "%s %s: %s: %s".formatted(folder.write(seed + ".mg", text), flags, last.kind(), last.detail());
        System.err.println(fault);
        faults.add(fault + "\n" + text);
    }

    private String shrunk(RandomProgram program, Optional<Setup> setup, Verdict fault) {
        return Shrinker.shrink(
                program.text(),
                Instant.now().plus(TIME_TO_SHRINK),
                text -> judge.on(new RandomProgram(text, false, false), setup).kind() == fault.kind());
    }

    List<String> faults() {
        return faults;
    }

    int count(Verdict.Kind kind) {
        return counts.count(kind.name());
    }

    /** How many programs got each verdict, and how many of those that were compared had each flag. */
    String tally() {
        return counts.toString();
    }

    @Override
    public void close() {
        judge.close();
    }
}
