package org.mg.dsl.check.builtins;

import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.FunctionDoc;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.source.Diagnostic;

/**
 * A built-in function: its signature, its documentation and its shape rule, in one place.
 *
 * @param most the most arguments that it takes
 * @param accepts what it takes besides numbers, sizes and tensors
 */
public record Builtin(
        FunctionDoc doc, int fewest, int most, Predicate<Value> accepts, Function<Arguments, List<Value>> rule) {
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
                _ -> false,
                rule);
    }

    Builtin taking(Class<? extends Value> kind) {
        return new Builtin(doc, fewest, most, accepts.or(kind::isInstance), rule);
    }

    /** Applied to each field of records. The test tells which arguments need not be records when another is. */
    Builtin overFields(BiPredicate<Arguments, Integer> mayBePlain) {
        return new Builtin(
                        doc,
                        fewest,
                        most,
                        accepts,
                        call -> !call.anyRecord()
                                ? rule.apply(call)
                                : List.of(Records.zip(
                                        call.operands(0, call.count()),
                                        index -> mayBePlain.test(call, index),
                                        call.span(),
                                        fields -> rule.apply(call.with(fields)).getFirst())))
                .taking(Value.Fields.class);
    }

    /** For one that only moves the elements of the arguments at some positions, so that they may be labels. */
    Builtin moving(BiPredicate<Arguments, Integer> isMoved) {
        return new Builtin(
                        doc,
                        fewest,
                        most,
                        accepts,
                        call -> List.of(Records.keepingLabels(
                                        index -> isMoved.test(call, index),
                                        operands ->
                                                rule.apply(call.with(operands)).getFirst())
                                .apply(call.operands(0, call.count()))))
                .taking(Value.Labels.class);
    }

    public List<Value> apply(Arguments call) {
        for (List<Operand> part : call.parts()) {
            for (Operand operand : part) {
                boolean isNumeric = operand.value() instanceof Value.Tensor
                        || operand.value() instanceof Value.Num
                        || operand.value() instanceof Value.Size;
                if (!isNumeric && !accepts.test(operand.value())) {
                    Diagnostic error = operand.notATensor().diagnostic();
                    throw new Rejection(error.saying(doc.name() + ": " + error.message()));
                }
            }
        }
        return rule.apply(call);
    }

    static Builtin withValue(String signature, String text, Function<Arguments, Value> rule) {
        return withResults(signature, text, arguments -> List.of(rule.apply(arguments)));
    }

    static Builtin of(String signature, String text, Function<Arguments, Variable> rule) {
        return withValue(signature, text, arguments -> new Value.Tensor(rule.apply(arguments)));
    }
}
