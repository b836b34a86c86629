package org.mg.codegen.passes.repeats;

import com.google.common.primitives.ImmutableIntArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Interruption;

/** Consecutive ops without their literals, with the tensors that are live before and after them. */
record OpSequence(Cuts.Range range, List<Op> ops, List<Tensor> inputs, List<Tensor> outputs) {
    /**
     * Equal for sequences that compute the same function of their inputs.
     *
     * @param wiring each op's operands, and which of its results are outputs, with tensors numbered as they appear
     * @param exponents these are not left to the caller, since a known one gives a cheaper power that rounds otherwise
     */
    record Form(
            List<OpKind> kinds, List<Shape> shapes, ImmutableIntArray wiring, List<Optional<OpKind.Fill>> exponents) {}

    static final class Reader {
        private static final int INNER = -1;
        private static final int OUTPUT = -2;
        private static final int INPUT = -3;

        private final BlockLiterals literals;
        private final Cuts cuts;
        private final Cuts.Range range;
        private final Map<Tensor, Integer> numbers;
        private final List<Op> ops = new ArrayList<>();
        private final List<Tensor> inputs = new ArrayList<>();
        private final List<Tensor> outputs = new ArrayList<>();
        private final List<Shape> shapes = new ArrayList<>();
        private final ImmutableIntArray.Builder wiring = ImmutableIntArray.builder();
        private final List<Optional<OpKind.Fill>> exponents = new ArrayList<>();

        Reader(BlockLiterals literals, Cuts cuts, Cuts.Range range) {
            this.literals = literals;
            this.cuts = cuts;
            this.range = range;
            this.numbers = HashMap.newHashMap(2 * (range.to() - range.from()));
        }

        void add(Op op) {
            Interruption.check();
            if (BlockLiterals.isLiteral(op)) {
                return;
            }
            ops.add(op);
            for (Tensor operand : op.operands()) {
                use(literals.canonical(operand));
            }
            for (Tensor result : op.results()) {
                boolean isOutput = cuts.outlives(result, range);
                if (isOutput) {
                    outputs.add(result);
                }
                introduce(result, isOutput ? OUTPUT : INNER);
            }
            if (op.kind() instanceof OpKind.Elementwise(ScalarFunction function) && function == ScalarFunction.POW) {
                exponents.add(literals.number(op.operand(1)));
            }
        }

        private void use(Tensor tensor) {
            Integer number = numbers.get(tensor);
            if (number == null) {
                inputs.add(tensor);
                introduce(tensor, INPUT);
            } else {
                wiring.add(number);
            }
        }

        private void introduce(Tensor tensor, int role) {
            numbers.put(tensor, numbers.size());
            shapes.add(tensor.shape());
            wiring.add(role);
        }

        Form form() {
            return new Form(Each.map(ops, Op::kind), shapes, wiring.build(), exponents);
        }

        OpSequence sequence() {
            return new OpSequence(range, ops, inputs, outputs);
        }
    }
}
