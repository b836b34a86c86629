package org.mg.dsl.check.scope;

import java.util.List;
import org.mg.dsl.syntax.Expr;

/**
 * The defs that some code can call, and what else the file has declared or imported above it.
 *
 * @param visible by name; several only in the standard library, where they differ in their number of parameters
 * @param inFile finds a def of the file wherever it stands, to point to one that is defined too late
 * @param lacksAnImport whether an import could not be read, so that any unknown function may be one of its
 */
public record Functions(
        Namespace.Lookup<List<UserFunction>> visible,
        Namespace.Lookup<Expr.Name> inFile,
        Vocabulary vocabulary,
        boolean lacksAnImport) {
    public List<UserFunction> named(String name) {
        return visible.find(name).orElse(List.of());
    }
}
