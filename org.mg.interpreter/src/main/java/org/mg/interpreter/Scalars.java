package org.mg.interpreter;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.COS;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.EXP;
import static org.mg.dsl.program.ScalarFunction.FLOORDIV;
import static org.mg.dsl.program.ScalarFunction.LOG;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.POW;
import static org.mg.dsl.program.ScalarFunction.SIGMOID;
import static org.mg.dsl.program.ScalarFunction.SIN;
import static org.mg.dsl.program.ScalarFunction.STRONG_DIV;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.TANH;
import static org.mg.dsl.program.ScalarFunction.TANH_SLOPE;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.program.ScalarFunction;

/** Elementwise functions and their derivatives. */
final class Scalars {
    private Scalars() {}

    /** The operands have one shape, or rank 0. */
    static Node apply(ScalarFunction function, Node... given) {
        long[] shape = Stream.of(given)
                .map(Node::shape)
                .max(Comparator.comparingInt(sizes -> sizes.length))
                .orElseThrow();
        List<Node> operands = Stream.of(given)
                .map(operand -> Primitives.stretch(operand, shape))
                .toList();
        double[] elements = new double[given.length];
        double[] data = new double[Points.count(shape)];
        for (int i = 0; i < data.length; i++) {
            for (int operand = 0; operand < elements.length; operand++) {
                elements[operand] = operands.get(operand).data()[i];
            }
            data[i] = function.apply(elements);
        }
        return Node.of(
                shape,
                data,
                IntStream.range(0, given.length)
                        .filter(function::passesGradientTo)
                        .mapToObj(i ->
                                new Node.Edge(operands.get(i), (g, y, _) -> derivative(function, i, g, operands, y)))
                        .toList());
    }

    /** The derivative of {@code y = function(a, b)} by one operand, times the cotangent {@code g}. */
    private static Node derivative(ScalarFunction function, int operand, Node g, List<Node> operands, Node y) {
        Node a = operands.getFirst();
        Node b = operands.get(Math.min(1, operands.size() - 1));
        Node own = operands.get(operand);
        Node other = operand == 0 ? b : a;
        return switch (function) {
            case NEG -> apply(STRONG_MUL, g, Node.number(-1));
            case RELU -> unless(where(a, a, (value, _) -> value <= 0), g);
            case SQRT -> apply(STRONG_DIV, g, apply(ADD, y, y));
            case LOG -> apply(STRONG_DIV, g, a);
            case LOG1P -> apply(STRONG_DIV, g, apply(ADD, a, Node.number(1)));
            case EXP -> apply(STRONG_MUL, g, y);
            case EXPM1 -> apply(STRONG_MUL, g, apply(EXP, a));
            case ABS ->
                apply(
                        STRONG_MUL,
                        g,
                        Primitives.tabulate(a.shape(), i -> a.data()[i] > 0 ? 1 : a.data()[i] < 0 ? -1 : 0));
            case TANH -> apply(STRONG_MUL, g, apply(TANH_SLOPE, a));
            case TANH_SLOPE -> apply(STRONG_MUL, g, apply(MUL, apply(ADD, y, y), apply(TANH, apply(NEG, a))));
            case SIGMOID ->
                apply(STRONG_MUL, g, apply(DIV, apply(TANH_SLOPE, apply(DIV, a, Node.number(2))), Node.number(4)));
            case SOFTPLUS -> apply(STRONG_MUL, g, apply(SIGMOID, a));
            case ERF ->
                apply(
                        STRONG_MUL,
                        g,
                        apply(DIV, apply(EXP, apply(MUL, apply(NEG, a), a)), Node.number(Math.sqrt(Math.PI) / 2)));
            case ERFC -> derivative(ScalarFunction.ERF, 0, apply(NEG, g), operands, y);
            case SIN -> apply(STRONG_MUL, g, apply(COS, a));
            case COS -> apply(STRONG_MUL, g, apply(NEG, apply(SIN, a)));
            case ADD -> g;
            case SUB -> operand == 0 ? g : apply(NEG, g);
            case MUL, STRONG_MUL -> apply(STRONG_MUL, g, other);
            case DIV, STRONG_DIV ->
                operand == 0 ? apply(STRONG_DIV, g, b) : apply(STRONG_MUL, apply(NEG, g), apply(STRONG_DIV, y, b));
            case MOD -> operand == 0 ? g : apply(STRONG_MUL, apply(NEG, g), apply(FLOORDIV, a, b));
            case POW ->
                apply(
                        STRONG_MUL,
                        g,
                        operand == 0
                                ? apply(STRONG_MUL, b, apply(POW, a, apply(SUB, b, Node.number(1))))
                                : unless(
                                        where(a, b, (base, power) -> base == 0 && power >= 0),
                                        apply(STRONG_MUL, y, apply(LOG, a))));
            case ATAN2 ->
                apply(
                        STRONG_MUL,
                        operand == 0 ? g : apply(NEG, g),
                        apply(STRONG_DIV, other, apply(ADD, apply(MUL, b, b), apply(MUL, a, a))));
            case MAXIMUM -> unless(where(own, other, (mine, theirs) -> mine < theirs), halvedAtTies(g, a, b));
            case MINIMUM -> unless(where(own, other, (mine, theirs) -> mine > theirs), halvedAtTies(g, a, b));
            case WHERE -> unless(where(a, a, (condition, _) -> (condition == 0) == (operand == 1)), g);
            case FLOOR, FLOORDIV, LT, LE, GT, GE, EQ, NE, RANDOM, NORMAL ->
                throw new IllegalArgumentException("no derivative of " + function);
        };
    }

    private interface Relation {
        boolean holds(double a, double b);
    }

    private static Node where(Node a, Node b, Relation relation) {
        return Primitives.tabulate(a.shape(), i -> relation.holds(a.data()[i], b.data()[i]) ? 1 : 0);
    }

    private static Node unless(Node mask, Node value) {
        return apply(WHERE, mask, Node.number(0), value);
    }

    private static Node halvedAtTies(Node g, Node a, Node b) {
        return apply(DIV, g, apply(ADD, Node.number(1), where(a, b, (x, z) -> x == z)));
    }
}
