package org.mg.dsl.program;

import java.util.List;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.shape.TensorType;
import org.mg.dsl.util.Each;

/**
 * How a def is called from outside: its name, and the types of its parameters and results.
 *
 * @param sizes the symbols in the parameters' shapes
 */
public record Signature(String name, List<Symbol> sizes, List<Parameter> parameters, List<TensorType> results) {
    public record Parameter(String name, TensorType type) {}

    /** Such as {@code f(a: tensor[n x 3]) -> tensor[n]}. */
    @Override
    public String toString() {
        List<String> typed =
                Each.map(parameters, p -> p.name + ": " + p.type.shape().asType());
        List<String> types = Each.map(results, result -> result.shape().asType());
        return name + "(" + String.join(", ", typed) + ") -> " + String.join(", ", types);
    }
}
