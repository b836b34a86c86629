package org.mg.dsl.program;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Span;

/**
 * A typed def, one specialisation of a generic def, or a file's top level. Equal only to itself.
 *
 * @param sizeParameters the symbols in the parameters' shapes
 * @param sizeResults the sizes in the results that a caller cannot work out
 */
public record Definition(
        String name,
        List<Symbol> sizeParameters,
        List<Parameter> parameters,
        List<Step> body,
        List<Dim> sizeResults,
        List<Variable> results,

        Span span) {

    public record Parameter(String name, Variable variable) {}

    /** The variables that some grad in the body differentiates by. */
    public Set<Variable> differentiated() {
        Set<Variable> variables = new HashSet<>();
        Step.walk(body, step -> {
            if (step instanceof Step.Grad grad) {
                grad.derivatives().forEach(derivative -> variables.add(derivative.binding()));
            }
        });
        return variables;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    @Override
    public String toString() {
        return name;
    }
}
