package org.mg.dsl.check.defs;

import java.util.List;
import org.mg.dsl.check.output.Specialisation;
import org.mg.dsl.program.Definition;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;

/**
 * A def's body, checked for some parameters.
 *
 * @param results in the body's own terms; the tensors among them are the definition's results
 * @param params the tensors and sizes of the program's params that it reads, which end the definition's parameters
 */
record Instance(
        Definition definition,
        List<Value> results,
        List<Value> params,
        List<Diagnostic> diagnostics,
        Specialisation facts) {
    boolean isValid() {
        return results.stream().noneMatch(Value.Invalid.class::isInstance)
                && diagnostics.stream().noneMatch(Diagnostic::isError);
    }
}
