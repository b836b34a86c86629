package org.mg.dsl.check.output;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.mg.dsl.data.table.Column;
import org.mg.dsl.program.Value;
import org.mg.dsl.source.Diagnostic;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Applies a rule for tensors to records, field by field. */
public final class Records {
    /** At all depths together. */
    private static final int MAX_FIELDS = 10_000;

    /** That of {@code flatten}: by code points. */
    public static final Comparator<String> ORDER_OF_NAMES =
            Comparator.comparing(name -> name.codePoints().toArray(), Arrays::compare);

    private Records() {}

    public static void requireWithinLimit(long fields, Span span) {
        if (fields > MAX_FIELDS) {
            throw new Rejection(Problem.LIMIT, span, "a record is past the limit of 10,000 fields");
        }
    }

    /** For operands that are all records of the same fields, or none of which is a record. */
    public static Value zip(List<Operand> operands, Span span, Function<List<Operand>, Value> rule) {
        return zip(operands, _ -> false, span, rule);
    }

    /**
     * The result has its fields in the order of the first record.
     *
     * @param mayBePlain the positions at which an operand that is no record goes to each field as it is
     */
    public static Value zip(
            List<Operand> operands, IntPredicate mayBePlain, Span span, Function<List<Operand>, Value> rule) {
        if (!Each.any(operands, Operand::isRecord)) {
            return naming(operands, () -> rule.apply(operands));
        }
        Operand first = operands.stream().filter(Operand::isRecord).findFirst().orElseThrow();
        for (int i = 0; i < operands.size(); i++) {
            Operand other = operands.get(i);
            Optional<String> difference = other.isRecord()
                    ? oddField(first, other)
                    : mayBePlain.test(i)
                            ? Optional.empty()
                            : Optional.of("a record meets " + other.value().describe());
            if (difference.isPresent()) {
                throw inField(
                        new Rejection(Problem.RECORD_FIELDS, span, difference.get()).showing(first, other), operands);
            }
        }
        SequencedMap<String, Value> result = new LinkedHashMap<>();
        for (String name : names(first)) {
            result.put(
                    name,
                    zip(
                            Each.map(operands, operand -> operand.isRecord() ? operand.field(name) : operand),
                            mayBePlain,
                            span,
                            rule));
        }
        return new Value.Fields(result);
    }

    /**
     * Extends a rule that only moves elements to labels.
     *
     * @param isMoved the positions of the operands whose elements go into the result, which is the first among them
     */
    public static Function<List<Operand>, Value> keepingLabels(
            IntPredicate isMoved, Function<List<Operand>, Value> rule) {
        return operands -> {
            Operand first = operands.getFirst();
            if (!(first.value() instanceof Value.Labels(var _, Column column))) {
                return rule.apply(operands);
            }
            List<Operand> plain = new ArrayList<>();
            for (Operand operand : operands) {
                boolean moves = isMoved.test(plain.size());
                if (moves
                        && !(operand.value() instanceof Value.Labels other
                                && other.column().levels().equals(column.levels()))) {
                    throw new Rejection(
                                    Problem.WRONG_KIND,
                                    operand.span(),
                                    "the text of the column '" + column.name()
                                            + "' meets only text with the same values")
                            .showing(first, operand);
                }
                plain.add(moves ? operand.unlabelled() : operand);
            }
            return new Value.Labels(rule.apply(plain).tensors().getFirst(), column);
        };
    }

    /** Runs a check of operands that may be fields. Its error then starts with the field's path. */
    public static Value naming(List<Operand> operands, Supplier<Value> check) {
        try {
            return check.get();
        } catch (Rejection rejection) {
            throw inField(rejection, operands);
        }
    }

    /** The tensors in a record, with the fields in the order of their names; or else the operand itself. */
    public static List<Operand> leavesByName(Operand operand) {
        return operand.isRecord()
                ? names(operand).stream()
                        .sorted(ORDER_OF_NAMES)
                        .flatMap(name -> leavesByName(operand.field(name)).stream())
                        .toList()
                : List.of(operand);
    }

    private static Set<String> names(Operand record) {
        return ((Value.Fields) record.value()).fields().keySet();
    }

    private static Optional<String> oddField(Operand a, Operand b) {
        return Sets.symmetricDifference(names(a), names(b)).stream()
                .findFirst()
                .map(name -> "the records differ: only one has the field '" + name + "'");
    }

    /** The error, starting with the path of an operand that is a field. */
    public static Rejection inField(Rejection rejection, List<Operand> operands) {
        Diagnostic error = rejection.diagnostic();
        return operands.reversed().stream()
                .filter(operand -> !operand.path().isEmpty())
                .max(Comparator.comparing(Operand::isNamed))
                .filter(operand -> !error.message().startsWith("in " + operand.path()))
                .map(operand -> new Rejection(error.saying("in " + operand.path() + ": " + error.message())))
                .orElse(rejection);
    }
}
