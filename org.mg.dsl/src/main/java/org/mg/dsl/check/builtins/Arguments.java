package org.mg.dsl.check.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.check.output.Steps;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Step;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/**
 * The arguments of a built-in, which its rule reads as what it needs them to be.
 *
 * @param parts for each argument its value, or the values in its list of axes, or nothing for a string
 */
public record Arguments(
        Output out, Inputs.Folder folder, Expr.Call call, List<List<Operand>> parts, boolean takesAnyNumber) {
    /** The parts of each argument, as the function checks them. */
    public static List<List<Operand>> parts(Expr.Call call, Function<Expr, Operand> check) {
        return Each.map(call.arguments(), argument -> switch (argument) {
            case Expr.Text _ -> List.<Operand>of();
            case Expr.Tuple tuple -> Each.map(tuple.elements(), check);
            default -> List.of(check.apply(argument));
        });
    }

    public static Rejection scalarForMatrix(String function, Operand argument) {
        return new Rejection(
                        Problem.WRONG_KIND,
                        argument.span(),
                        function + ": a scalar cannot be passed where a matrix is expected")
                .showing(argument);
    }

    public boolean anyInvalid() {
        return parts.stream().flatMap(List::stream).anyMatch(Operand::isInvalid);
    }

    boolean anyRecord() {
        return parts.stream().flatMap(List::stream).anyMatch(Operand::isRecord);
    }

    /** The same call with other values. */
    Arguments with(List<Operand> operands) {
        return new Arguments(out, folder, call, Each.map(operands, List::of), takesAnyNumber);
    }

    int count() {
        return parts.size();
    }

    String name() {
        return call.callee().text();
    }

    Span span() {
        return call.span();
    }

    Steps steps() {
        return out.steps();
    }

    Expr written(int index) {
        return call.arguments().get(index);
    }

    Operand operand(int index) {
        Expr written = written(index);
        if (written instanceof Expr.Text || written instanceof Expr.Tuple) {
            String found = written instanceof Expr.Text ? "a string" : "a list in parentheses";
            Rejection error =
                    new Rejection(Problem.WRONG_KIND, written.span(), name() + ": expected a value, found " + found);
            throw written instanceof Expr.Tuple && takesAnyNumber
                    ? error.hint("leave out the parentheses: each is an argument of its own")
                    : error;
        }
        return parts.get(index).getFirst();
    }

    List<Operand> operands(int from, int to) {
        return IntStream.range(from, to).mapToObj(this::operand).toList();
    }

    Variable tensor(int index) {
        return steps().tensor(operand(index));
    }

    /** An argument that needs at least so many axes. */
    Variable tensor(int index, int rank) {
        Operand operand = operand(index);
        if (!(operand.value() instanceof Value.Tensor)) {
            throw scalarForMatrix(name(), operand);
        }
        if (operand.shape().rank() < rank) {
            throw new Rejection(
                            Problem.BUILTIN_SHAPES,
                            operand.span(),
                            name() + " needs rank " + rank + " or more, not shape " + operand.shape())
                    .showing(operand);
        }
        return steps().tensor(operand);
    }

    Expr.Text text(int index, String role) {
        if (written(index) instanceof Expr.Text text) {
            return text;
        }
        if (parts.get(index).size() == 1 && operand(index).value() instanceof Value.Text(String text)) {
            return new Expr.Text(text, written(index).span());
        }
        throw new Rejection(Problem.WRONG_KIND, written(index).span(), name() + ": expected " + role + " in quotes");
    }

    /** The argument at {@code index} as an axis of the one at {@code of}. */
    int axis(int index, int of) {
        return axis(operand(index), operand(of));
    }

    /** The same, or the last axis if the call ends before that argument. */
    int axisOrLast(int index, int of) {
        return index < count() ? axis(index, of) : operand(of).shape().rank() - 1;
    }

    /** A list in parentheses, of distinct axes of the argument at {@code of}. */
    List<Integer> axes(int index, int of) {
        if (!(written(index) instanceof Expr.Tuple || written(index) instanceof Expr.Parenthesised)) {
            throw new Rejection(
                    Problem.WRONG_KIND,
                    written(index).span(),
                    name() + ": axes go in parentheses, such as (0) or (1, 2)");
        }
        return distinctAxes(parts.get(index), operand(of));
    }

    List<Integer> distinctAxes(List<Operand> written, Operand tensor) {
        List<Integer> axes = new ArrayList<>();
        for (Operand operand : written) {
            int axis = axis(operand, tensor);
            if (axes.contains(axis)) {
                throw new Rejection(Problem.BAD_AXIS, operand.span(), name() + ": axis " + axis + " is given twice");
            }
            axes.add(axis);
        }
        return List.copyOf(axes);
    }

    private int axis(Operand operand, Operand tensor) {
        long axis = operand.whole(name() + ": an axis");
        int rank = tensor.shape().rank();
        if (!(tensor.value() instanceof Value.Tensor)) {
            throw scalarForMatrix(name(), tensor);
        }
        if (axis < -rank || axis >= rank) {
            throw new Rejection(
                            Problem.BAD_AXIS,
                            operand.span(),
                            name() + ": axis " + axis + " is out of range for shape " + tensor.shape())
                    .showing(tensor);
        }
        return Math.floorMod(axis, rank);
    }

    Dim dimension(int index) {
        Operand operand = operand(index);
        if (operand.value() instanceof Value.Num number && (!number.isWhole() || number.value() < 1)) {
            throw new Rejection(
                    Problem.BAD_DIMENSION,
                    operand.span(),
                    "bad dimension '" + number.digits() + "': use a positive integer");
        }
        return new Sizes(steps(), operand.span()).dimension(operand.size(name() + ": a dimension"), name());
    }

    /** The arguments from {@code from} on, as dimensions. */
    Shape shape(int from) {
        return new Shape(
                IntStream.range(from, count()).mapToObj(this::dimension).toList());
    }

    Variable compute(Operation operation, Shape shape, Variable... operands) {
        return steps().compute(operation, shape, span(), operands);
    }

    /** The results for operands that fit the algorithm's signature. */
    List<Variable> apply(Algorithm algorithm, List<Variable> operands) {
        List<Variable> results = Each.map(
                algorithm.resultShapes(Each.map(operands, Variable::shape), new Sizes(steps(), span())::lesser),
                shape -> steps().variable(shape, span()));
        steps().add(new Step.Apply(algorithm, operands, results, steps().place(span())));
        return results;
    }

    Rejection mismatch(String message, Operand... operands) {
        return new Rejection(Problem.BUILTIN_SHAPES, span(), message).showing(operands);
    }

    /** For a run-time check that two shapes agree. */
    Supplier<Failure> differ(Shape a, Shape b) {
        return () -> Failure.of("mg." + name() + ": shapes differ at runtime", "shapes ", a, " and ", b);
    }
}
