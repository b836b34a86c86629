package org.mg.dsl.program;

import org.mg.dsl.util.Each;

/** A def with a type for every parameter, which can be called from outside the program. */
public record TypedDef(Definition definition, Arrangement arrangement) {
    public Signature signature() {
        return new Signature(
                definition.name(),
                definition.sizeParameters(),
                arrangement,
                Each.map(
                        definition.parameters(),
                        parameter -> parameter.variable().shape()),
                Each.map(definition.results(), Variable::shape));
    }
}
