package org.mg.dsl.check.body;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.check.builtins.Inputs;
import org.mg.dsl.check.flow.GradientPaths;
import org.mg.dsl.check.output.Tally;
import org.mg.dsl.check.scope.Namespace;
import org.mg.dsl.check.scope.Scope;
import org.mg.dsl.check.scope.UserFunction;

/**
 * What all the code of one file is checked with.
 *
 * @param prelude the defs that every file sees, by name
 * @param probe is told which names are in scope where
 * @param tracer adds what a debugger needs, if the program is checked for one and the file is the user's
 */
public record FileContext(
        Inputs.Folder folder,
        Namespace.Lookup<List<UserFunction>> prelude,
        Tally tally,
        GradientPaths gradients,

        Probe probe,
        Optional<Tracer> tracer) {
    public FileContext untraced() {
        return new FileContext(folder, prelude, tally, gradients, probe, Optional.empty());
    }
    /** For a tool that asks what can be named at some place. Of the ranges that hold a place, the last is the innermost. */
    public interface Probe {
        Probe NONE = (_, _, _) -> {};

        void holds(Scope scope, int from, int to);
    }
}
