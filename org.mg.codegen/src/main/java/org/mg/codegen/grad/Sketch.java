package org.mg.codegen.grad;

import com.google.common.primitives.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.dsl.program.ScalarFunction;

/** How a function's values depend on each other, in a few bytes for each. They are numbered from the parameters on. */
final class Sketch {
    /** How a value comes from its operands. */
    sealed interface Rule {
        boolean passesGradientTo(int operand);
    }

    /** A parameter, another name for a value, or a sum that is made elsewhere. It costs no op. */
    record Name() implements Rule {
        @Override
        public boolean passesGradientTo(int operand) {
            return true;
        }
    }

    record Scalar(ScalarFunction function) implements Rule {
        @Override
        public boolean passesGradientTo(int operand) {
            return function.passesGradientTo(operand);
        }
    }

    /** A finished sketch as a function; {@code behind} is what its result depends on. */
    record Call(Sketch body, int result, BitSet behind) implements Rule {
        Call(Sketch body, int result) {
            this(body, result, body.behind(result, 0));
        }

        @Override
        public boolean passesGradientTo(int operand) {
            return behind.get(operand);
        }
    }

    static final Rule NAME = new Name();

    /** It passes an adjoint on as it is, and so also stands for any linear op, and without operands for a constant. */
    static final Rule SUM = new Scalar(ScalarFunction.ADD);

    private final int parameters;
    private final Runnable countOp;
    private final List<Rule> rules = new ArrayList<>();

    // A value's operands reach from its start to that of the next.
    private int[] starts = {0};
    private int[] operands = {};

    Sketch(int parameters, Runnable countOp) {
        this.parameters = parameters;
        this.countOp = countOp;
        IntStream.range(0, parameters).forEach(_ -> add(NAME));
    }

    int add(Rule rule, int... inputs) {
        if (!(rule instanceof Name)) {
            countOp.run();
        }
        int value = size();
        int start = starts[value];
        rules.add(rule);
        starts = Ints.ensureCapacity(starts, value + 2, value);
        starts[value + 1] = start + inputs.length;
        operands = Ints.ensureCapacity(operands, start + inputs.length, start);
        System.arraycopy(inputs, 0, operands, start, inputs.length);
        return value;
    }

    /** Copies the function's body here, and gives its result. */
    int inline(Call function, int... arguments) {
        Sketch body = function.body;
        int[] copies = Arrays.copyOf(arguments, body.size());
        for (int value = body.parameters; value < copies.length; value++) {
            int[] inputs = body.operands(value);
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = copies[inputs[i]];
            }
            copies[value] = add(body.rule(value), inputs);
        }
        return copies[function.result];
    }

    int size() {
        return rules.size();
    }

    Rule rule(int value) {
        return rules.get(value);
    }

    int[] operands(int value) {
        return Arrays.copyOfRange(operands, starts[value], starts[value + 1]);
    }

    /** The values on some differentiable path from an input to the output. */
    BitSet between(int[] inputs, int output) {
        int oldest = Ints.min(inputs);
        BitSet behind = behind(output, oldest);
        BitSet onPath = new BitSet();
        Arrays.stream(inputs).filter(behind::get).forEach(onPath::set);
        for (int value = behind.nextSetBit(oldest); value >= 0; value = behind.nextSetBit(value + 1)) {
            for (int at = starts[value]; at < starts[value + 1]; at++) {
                if (onPath.get(operands[at]) && rule(value).passesGradientTo(at - starts[value])) {
                    onPath.set(value);
                }
            }
        }
        return onPath;
    }

    private BitSet behind(int output, int oldest) {
        BitSet behind = new BitSet();
        behind.set(output);
        for (int value = output; value >= oldest; value = behind.previousSetBit(value - 1)) {
            for (int at = starts[value]; at < starts[value + 1]; at++) {
                if (rule(value).passesGradientTo(at - starts[value])) {
                    behind.set(operands[at]);
                }
            }
        }
        return behind;
    }
}
