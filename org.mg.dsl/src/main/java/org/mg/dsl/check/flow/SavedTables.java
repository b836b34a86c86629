package org.mg.dsl.check.flow;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.dsl.check.output.Reporter;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.FileIdentity;

/** Refuses the load of a table that the program may have saved by then. Read when compiling, it would be the old one. */
public final class SavedTables {
    private record Load(Expr.Text path, FileIdentity file) {}

    private final IdentityHashMap<Operation, Load> loads = new IdentityHashMap<>();

    private final Reached<Load> reached = new Reached<>(step -> step instanceof Step.Compute compute
            ? Optional.ofNullable(loads.get(compute.operation()))
            : Optional.empty());

    /** Notes which file the values are from. */
    public void noteLoad(Operation.Stored values, Expr.Text path, Path file) {
        loads.put(values, new Load(path, FileIdentity.of(file)));
    }

    public void check(Definition main, Reporter reporter) {
        if (!loads.isEmpty()) {
            check(main.body(), new HashMap<>(), Optional.empty(), reporter);
        }
    }

    private void check(List<Step> steps, Map<FileIdentity, Span> savedSoFar, Optional<Span> call, Reporter reporter) {
        for (Step step : steps) {
            Optional<Span> site = call.or(step.span()::outermostCall);
            switch (step) {
                case Step.Save save -> noteSave(save, savedSoFar);
                case Step.Loop loop when loop.neverRuns() -> {}
                case Step.Loop loop -> {
                    // From the second iteration on, each save of the body has come before each load.
                    if (!loop.count().equals(Optional.of(Dim.ONE))) {
                        Step.saves(loop.body()).forEach(save -> noteSave(save, savedSoFar));
                    }
                    check(loop.body(), savedSoFar, site, reporter);
                }
                case Step.If choice -> {
                    choice.blocks().forEach(block -> check(block, new HashMap<>(savedSoFar), site, reporter));
                    Step.saves(List.of(choice)).forEach(save -> noteSave(save, savedSoFar));
                }
                default -> {
                    for (Load load : reached.from(step)) {
                        Span save = savedSoFar.get(load.file);
                        if (save != null) {
                            reporter.report(complaint(load, step, save).seenFrom(site));
                        }
                    }
                }
            }
        }
    }

    private static void noteSave(Step.Save save, Map<FileIdentity, Span> savedSoFar) {
        save.path()
                .plain()
                .ifPresent(path -> savedSoFar.putIfAbsent(
                        FileIdentity.of(save.span().file().directory().resolve(path)), save.span()));
    }

    private static Diagnostic complaint(Load load, Step step, Span save) {
        Diagnostic error = new Diagnostic(
                        Problem.DATA_FILE,
                        step.span(),
                        "cannot load '" + load.path.value() + "' after this program saves it, since a table is read"
                                + " when compiling; save and load a .npy file instead")
                .label(save, "saved here");
        return step instanceof Step.Call ? error.label(load.path.span(), "loaded here") : error;
    }
}
