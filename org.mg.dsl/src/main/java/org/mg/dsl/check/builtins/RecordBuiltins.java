package org.mg.dsl.check.builtins;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Records;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/** Between a record and one vector of all its elements, which is what a general solver works on. */
final class RecordBuiltins {
    static final List<Builtin> ALL = List.of(
            Builtin.of(
                            "flatten(p)",
                            "All the elements of a tensor or a record as one vector, with the fields in the order of their names.",
                            RecordBuiltins::flatten)
                    .taking(Value.Fields.class),
            Builtin.withValue(
                            "unflatten(v, p)",
                            "The reverse of `flatten`: the vector `v` in the shapes of `p`.",
                            RecordBuiltins::unflatten)
                    .taking(Value.Fields.class));

    private RecordBuiltins() {}

    static Variable flatten(Arguments call) {
        Sizes sizes = new Sizes(call.steps(), call.span());
        List<Variable> parts = Each.map(
                Records.leavesByName(call.operand(0)),
                leaf -> call.compute(
                        new Operation.Reshape(),
                        Shape.of(sizes.count(leaf.shape())),
                        call.steps().tensor(leaf)));
        Dim length =
                parts.stream().map(part -> part.dim(0)).reduce(Dim.ZERO, (a, b) -> sizes.apply(SizeOperator.ADD, a, b));
        return parts.size() == 1
                ? parts.getFirst()
                : call.steps().compute(new Operation.Concat(0), Shape.of(length), call.span(), parts);
    }

    private static Value unflatten(Arguments call) {
        Sizes sizes = new Sizes(call.steps(), call.span());
        Operand vector = call.operand(0);
        Operand like = call.operand(1).with(call.steps().tensors(call.operand(1)));
        Map<String, Dim> starts = new HashMap<>();
        Dim end = Dim.ZERO;
        for (Operand leaf : Records.leavesByName(like)) {
            starts.put(leaf.path(), end);
            end = sizes.apply(SizeOperator.ADD, end, sizes.count(leaf.shape()));
        }
        Dim total = end;
        Supplier<Failure> failure = () -> Failure.of(
                "mg.unflatten: element counts differ at runtime",
                "shape ",
                vector.shape(),
                " where ",
                total,
                " is needed");
        if (vector.shape().rank() != 1
                || !call.steps().require(Condition.equal(vector.shape().dim(0), total), call.span(), failure)) {
            throw call.mismatch(
                    "unflatten needs a vector of " + Counts.of(total, "element") + ", not shape " + vector.shape(),
                    vector,
                    call.operand(1));
        }
        return Records.zip(List.of(like), call.span(), leaves -> {
            Shape shape = leaves.getFirst().shape();
            Operation.Cut cut = new Operation.Cut(
                    requireNonNull(starts.get(leaves.getFirst().path())), 1);
            Variable part =
                    call.compute(new Operation.Slice(List.of(cut)), Shape.of(sizes.count(shape)), call.tensor(0));
            return new Value.Tensor(call.compute(new Operation.Reshape(), shape, part));
        });
    }
}
