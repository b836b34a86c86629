package org.mg.interpreter;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.mg.dsl.data.table.StoredTable;
import org.mg.dsl.program.CheckedProgram;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Jumps;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Variable;
import org.mg.dsl.util.Each;
import org.mg.runtime.Host;

/** Runs a checked program in the plainest way. It shares nothing with the compiler, which is tested against it. */
public final class Interpreter {
    final Host host;
    final Sums.Method sums;
    private final Map<Definition, Set<Variable>> differentiated = new HashMap<>();

    private final Map<Path, double[]> tables = new HashMap<>();

    /** How many bindings in the running blocks a {@code grad} may still differentiate by. */
    int watches;

    Interpreter(Host host, boolean strictFp) {
        this.host = host;
        this.sums = strictFp ? Sums.Method.IN_ORDER : Sums.Method.COMPENSATED;
    }

    public static void run(CheckedProgram program, Host host, boolean strictFp) {
        checkSaves(program.main().body(), host);
        Rounding.to(
                program.precision(),
                () -> new Activation(new Interpreter(host, strictFp), program.main())
                        .steps(program.main().body()));
    }

    /** Those outside any branch. What follows a jump is in one too. */
    private static void checkSaves(List<Step> steps, Host host) {
        for (Step step : steps.stream().takeWhile(next -> !Jumps.mayLeave(next)).toList()) {
            if (step instanceof Step.Save save) {
                save.path()
                        .plain()
                        .ifPresent(path -> host.checkSave(path, save.span().toString()));
            } else if (step instanceof Step.Loop loop && !loop.neverRuns()) {
                checkSaves(loop.body(), host);
            }
        }
    }

    double[] values(StoredTable table) {
        return tables.computeIfAbsent(table.values(), _ -> table.read().toArray());
    }

    Set<Variable> differentiated(Definition definition) {
        return differentiated.computeIfAbsent(definition, Definition::differentiated);
    }

    /** Drops the results' graph once no {@code grad} can need it, so that a training loop's memory does not grow. */
    List<Node> leaveBlock(int outerWatches, List<Node> results) {
        watches = outerWatches;
        return watches == 0 ? Each.map(results, Node::detached) : results;
    }
}
