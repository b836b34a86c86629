package org.mg.dsl.program;

import java.util.List;
import java.util.Optional;
import org.mg.dsl.source.Span;

/**
 * How a function presents itself.
 *
 * @param parameters as they stand in the signature, where {@code a...} takes any number of arguments
 * @param definition the name in its def, unless the compiler itself provides it
 */
public record FunctionDoc(
        String name, List<String> parameters, String results, String text, Optional<Span> definition) {
    /** Of the parameters that are not optional, without their types. */
    public List<String> requiredNames() {
        return parameters.stream()
                .filter(parameter -> !parameter.startsWith("["))
                .map(parameter -> parameter.replaceFirst("(?s):.*", ""))
                .toList();
    }

    public String signature() {
        return name + "(" + String.join(", ", parameters) + ")" + (results.isEmpty() ? "" : " -> " + results);
    }
}
