package org.mg.dsl.program;

import java.util.Iterator;
import java.util.List;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * How a def is called from outside: its name, and the types of its parameters and results.
 *
 * @param sizes the symbols in the parameters' shapes
 * @param inputs of each tensor in the parameters
 * @param outputs of each tensor in the results
 */
public record Signature(
        String name, List<Symbol> sizes, Arrangement arrangement, List<Shape> inputs, List<Shape> outputs) {
    /** Such as {@code f(a: tensor[n x 3], p: {w: tensor[3]}) -> tensor[n]}. */
    @Override
    public String toString() {
        Iterator<Shape> types = Each.concat(inputs, outputs).iterator();
        List<String> parameters = Each.map(
                arrangement.parameters(),
                parameter -> parameter.name() + ": " + parameter.form().asType(types));
        List<String> results = Each.map(arrangement.results(), result -> result.asType(types));
        return name + "(" + String.join(", ", parameters) + ") -> " + String.join(", ", results);
    }
}
