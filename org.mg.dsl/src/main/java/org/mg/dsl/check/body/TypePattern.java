package org.mg.dsl.check.body;

import com.google.common.collect.Sets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * What a written type means.
 *
 * @param example a tensor or a record of that type, whose variables no step defines
 * @param wildcards the symbols that stand for its {@code ?}s
 */
public record TypePattern(Value example, Set<Symbol> wildcards, Span span) {
    private boolean isWildcard(Dim dim) {
        return dim.asSymbol().filter(wildcards::contains).isPresent();
    }

    /** Applies a rule to each of the value's tensors and its declared shape. The result has the type's order of fields. */
    public Value match(Operand value, BiFunction<Operand, Shape, Variable> rule) {
        return match(example, value, rule);
    }

    private Value match(Value declared, Operand value, BiFunction<Operand, Shape, Variable> rule) {
        if (!(declared instanceof Value.Fields(var wanted))) {
            return Records.naming(List.of(value), () -> {
                if (value.isRecord()) {
                    throw value.notATensor();
                }
                return new Value.Tensor(
                        rule.apply(value, declared.tensors().getFirst().shape()));
            });
        }
        Records.naming(List.of(value), () -> requireFields(wanted.keySet(), value));
        SequencedMap<String, Value> fields = new LinkedHashMap<>();
        wanted.forEach((name, field) -> fields.put(name, match(field, value.field(name), rule)));
        return new Value.Fields(fields);
    }

    private Value requireFields(Set<String> wanted, Operand value) {
        if (!(value.value() instanceof Value.Fields(var fields))) {
            throw value.wrongKind("expected a record").label(span, "declared here");
        }
        if (!wanted.equals(fields.keySet())) {
            String name =
                    Sets.symmetricDifference(wanted, fields.keySet()).iterator().next();
            String message = wanted.contains(name)
                    ? "the type has a field '" + name + "', which this lacks"
                    : "the type has no field '" + name + "'";
            throw new Rejection(Problem.RECORD_FIELDS, value.span(), message)
                    .showing(value)
                    .label(span, "declared here");
        }
        return value.value();
    }

    /** The value in the declared shapes, in which {@code ?} accepts anything. */
    Value conform(Operand value, Steps steps, String noun, String operation) {
        return match(value, (leaf, declared) -> {
            Shape actual = leaf.shape();
            Shape expected = actual.rank() != declared.rank()
                    ? declared
                    : new Shape(Each.map(
                            declared.axes(), axis -> (isWildcard(declared.dim(axis)) ? actual : declared).dim(axis)));
            Supplier<Failure> failure = () -> Failure.of(
                    "mg." + operation + ": the shape does not fit the declared type at runtime",
                    "shape ",
                    actual,
                    " where ",
                    expected,
                    " is declared");
            return steps.respell(
                    leaf,
                    steps.agree(expected, actual, leaf.span(), failure)
                            .orElseThrow(() -> misfit(leaf, span, declared.toString(), noun)));
        });
    }

    static Rejection misfit(Operand value, Span type, String declared, String noun) {
        return new Rejection(
                        Problem.DECLARED_SHAPE,
                        value.span(),
                        noun + " " + value.shape() + " does not fit the declared " + declared)
                .showing(value)
                .label(type, "declared here");
    }

    /** A conforming value, with a {@code ?} wherever the type has one. */
    Value hidingSizes(Operand value, Steps steps) {
        return match(
                value,
                (leaf, declared) -> steps.respell(leaf, new Shape(Each.map(declared.axes(), axis -> {
                    Dim actual = leaf.shape().dim(axis);
                    return isWildcard(declared.dim(axis)) && !actual.isUnknown()
                            ? steps.rename(
                                    actual,
                                    declared.dim(axis).asSymbol().orElseThrow().twin(),
                                    span)
                            : actual;
                }))));
    }
}
