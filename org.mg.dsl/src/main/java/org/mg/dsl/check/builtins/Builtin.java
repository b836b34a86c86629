package org.mg.dsl.check.builtins;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;

/**
 * A built-in function: its signature, its documentation and its shape rule, in one place.
 *
 * @param most the most arguments that it takes
 */
public record Builtin(FunctionDoc doc, int fewest, int most, Function<Arguments, List<Value>> rule) {
    /** In the signature, {@code [a]} is an optional parameter, and {@code a...} stands for any number of them. */
    static Builtin withResults(String signature, String text, Function<Arguments, List<Value>> rule) {
        int open = signature.indexOf('(');
        List<String> parameters =
                List.of(signature.substring(open + 1, signature.length() - 1).split(", ", -1));
        int fewest = (int) parameters.stream()
                .filter(p -> !p.startsWith("[") && !p.endsWith("..."))
                .count();
        int most = signature.contains("...") ? Integer.MAX_VALUE : parameters.size();
        return new Builtin(
                new FunctionDoc(signature.substring(0, open), parameters, "", text, Optional.empty()),
                fewest,
                most,
                rule);
    }

    static Builtin withValue(String signature, String text, Function<Arguments, Value> rule) {
        return withResults(signature, text, arguments -> List.of(rule.apply(arguments)));
    }

    static Builtin of(String signature, String text, Function<Arguments, Variable> rule) {
        return withValue(signature, text, arguments -> new Value.Tensor(rule.apply(arguments)));
    }
}
