package org.mg.dsl.check.builtins;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.mg.dsl.check.output.Counts;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Output;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.program.Fact;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Value;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.syntax.Expr;
import org.mg.dsl.util.Each;

/** The shapes of {@code @}, {@code contract} and {@code einsum}, which all become one labelled sum of products. */
public record Products(Output out, Span span) {
    private static final Pattern EINSUM = Pattern.compile("([a-zA-Z,]*)->([a-zA-Z]*)");

    /** Two axes with one label, whose dimensions must agree. */
    private record Clash(int label, Operand first, Dim a, Operand second, Dim b) {}

    public Variable matmul(Operand left, Operand right) {
        for (Operand operand : List.of(left, right)) {
            if (operand.shape().rank() == 0 && !(operand.value() instanceof Value.Tensor)) {
                throw new Rejection(Problem.WRONG_KIND, span, "'@' (matrix product) needs two matrices, not a scalar")
                        .showing(left, right)
                        .hint("'*' scales a matrix");
            }
        }
        int batch = left.shape().rank() - 2;
        int rightBatch = right.shape().rank() - 2;
        if (batch < 0 || rightBatch < 0) {
            throw matmulMismatch(left, right, "both need rank 2 or more").hint("reshape a vector to a row or a column");
        }
        if (rightBatch != 0 && rightBatch != batch) {
            throw matmulMismatch(left, right, "ranks " + (batch + 2) + " and " + (rightBatch + 2) + " differ");
        }
        int row = batch;
        int column = batch + 1;
        int inner = batch + 2;
        return einsum(
                List.of(left, right),
                new Operation.Einsum(
                        List.of(labels(batch, row, inner), labels(rightBatch, inner, column)),
                        labels(batch, row, column)),
                clash -> "mg.matmul: " + (clash.label == inner ? "inner" : "batch") + " dimensions differ at runtime",
                clash -> clash.label == inner
                        ? withTransposeHint(
                                matmulMismatch(left, right, "inner dimensions differ"), left.shape(), right.shape())
                        : matmulMismatch(left, right, "batch dimensions " + clash.a + " and " + clash.b + " differ"));
    }

    public static boolean fit(Shape left, Shape right) {
        int batch = right.rank() - 2;
        return left.rank() >= 2
                && (batch == 0 || right.rank() == left.rank())
                && mayAgree(left.dim(left.rank() - 1), right.dim(batch))
                && IntStream.range(0, batch).allMatch(axis -> mayAgree(left.dim(axis), right.dim(axis)));
    }

    private static boolean mayAgree(Dim a, Dim b) {
        return a.equals(b) || a.isUnknown() || b.isUnknown();
    }

    private static List<Integer> labels(int batch, int first, int second) {
        return batch == 0
                ? List.of(first, second)
                : IntStream.concat(IntStream.range(0, batch), IntStream.of(first, second))
                        .boxed()
                        .toList();
    }

    private Rejection matmulMismatch(Operand left, Operand right, String reason) {
        String message = "cannot multiply (matmul) shapes " + left.shape() + " and " + right.shape() + ": " + reason;
        return new Rejection(Problem.MATMUL_SHAPES, span, message).showing(left, right);
    }

    private static Rejection withTransposeHint(Rejection error, Shape left, Shape right) {
        Shape a = left.drop(left.rank() - 2);
        Shape b = right.drop(right.rank() - 2);
        String reason =
                "the left has " + Counts.of(a.dim(1), "column") + " and the right has " + Counts.of(b.dim(0), "row");
        if (a.dim(1).equals(b.dim(1))) {
            return error.hint(reason + "; transposing the right would fit");
        }
        return error.hint(a.dim(0).equals(b.dim(0)) ? reason + "; transposing the left would fit" : reason);
    }

    Variable contract(Operand left, List<Integer> leftAxes, Operand right, List<Integer> rightAxes) {
        if (leftAxes.size() != rightAxes.size()) {
            throw new Rejection(
                    Problem.BAD_AXIS,
                    span,
                    "contract: " + Counts.of(leftAxes.size(), "axis") + " cannot pair with " + rightAxes.size());
        }
        List<Integer> output = new ArrayList<>();
        List<List<Integer>> inputs =
                List.of(contractLabels(left, leftAxes, output), contractLabels(right, rightAxes, output));
        Variable product = einsum(
                List.of(left, right),
                new Operation.Einsum(inputs, List.copyOf(output)),
                _ -> "mg.contract: paired dimensions differ at runtime",
                clash -> new Rejection(
                                Problem.BUILTIN_SHAPES,
                                span,
                                "cannot contract shapes " + left.shape() + " and " + right.shape()
                                        + ": paired dimensions " + clash.a + " and " + clash.b + " differ")
                        .showing(left, right));
        return output.isEmpty()
                ? out.steps().compute(new Operation.Reshape(), Shape.ofSizes(1, 1), span, product)
                : product;
    }

    /** A paired axis is labelled with its pair's position, and a free one gets the next label of the output. */
    private static List<Integer> contractLabels(Operand operand, List<Integer> paired, List<Integer> output) {
        List<Integer> labels = new ArrayList<>();
        for (int axis : operand.shape().axes()) {
            if (!paired.contains(axis)) {
                output.add(paired.size() + output.size());
            }
            labels.add(paired.contains(axis) ? paired.indexOf(axis) : output.getLast());
        }
        return List.copyOf(labels);
    }

    Variable einsum(Expr.Text formula, List<Operand> operands) {
        Matcher parts = EINSUM.matcher(formula.value().replace(" ", ""));
        if (!parts.matches()) {
            throw badFormula(formula, "the formula needs letters for each operand, '->', and letters for the result");
        }
        List<String> inputs = List.of(parts.group(1).split(",", -1));
        String output = parts.group(2);
        if (inputs.size() != operands.size()) {
            throw badFormula(
                    formula, "the formula has " + Counts.of(inputs.size(), "operand") + ", got " + operands.size());
        }
        for (int i = 0; i < inputs.size(); i++) {
            Operand operand = operands.get(i);
            if (inputs.get(i).length() != operand.shape().rank()) {
                throw new Rejection(
                                Problem.BAD_EINSUM,
                                operand.span(),
                                "einsum: '" + inputs.get(i) + "' does not fit shape " + operand.shape())
                        .showing(operand);
            }
        }
        String letters = parts.group(1);
        for (char letter : Lists.charactersOf(output)) {
            if (letters.indexOf(letter) < 0 || output.indexOf(letter) != output.lastIndexOf(letter)) {
                throw badFormula(formula, "the result's '" + letter + "' must stand there once, and in an operand");
            }
        }
        Function<String, List<Integer>> labels =
                term -> term.chars().map(letters::indexOf).boxed().toList();
        return einsum(
                operands,
                new Operation.Einsum(Each.map(inputs, labels), labels.apply(output)),
                clash -> "mg.einsum: the dimensions of '" + letters.charAt(clash.label) + "' differ at runtime",
                clash -> new Rejection(
                                Problem.BAD_EINSUM,
                                span,
                                "einsum: '" + letters.charAt(clash.label) + "' is " + clash.a + " in shape "
                                        + clash.first.shape() + ", but " + clash.b + " in shape "
                                        + clash.second.shape())
                        .showing(Stream.of(clash.first, clash.second).distinct().toArray(Operand[]::new)));
    }

    private static Rejection badFormula(Expr.Text formula, String reason) {
        return new Rejection(Problem.BAD_EINSUM, formula.span(), "einsum: " + reason)
                .hint("a matrix product is \"ik,kj->ij\"");
    }

    private Variable einsum(
            List<Operand> operands,
            Operation.Einsum sum,
            Function<Clash, String> headline,
            Function<Clash, Rejection> mismatch) {
        Map<Integer, Dim> dims = new HashMap<>();
        Map<Integer, Operand> firstUse = new HashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            Operand operand = operands.get(i);
            for (int axis = 0; axis < operand.shape().rank(); axis++) {
                int label = sum.inputs().get(i).get(axis);
                Dim dim = operand.shape().dim(axis);
                Clash clash = new Clash(
                        label,
                        firstUse.computeIfAbsent(label, _ -> operand),
                        dims.getOrDefault(label, dim),
                        operand,
                        dim);
                Supplier<Failure> failure = () ->
                        Failure.of(headline.apply(clash), "shapes ", clash.first.shape(), " and ", operand.shape());
                dims.put(
                        label,
                        out.steps()
                                .agree(clash.a, dim, span, failure)
                                .orElseThrow(() -> mismatch.apply(clash).tracing(clash.a, dim)));
            }
        }
        List<Variable> tensors = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            tensors.add(out.steps().respell(operands.get(i), shape(sum.inputs().get(i), dims)));
        }
        Shape result = shape(sum.output(), dims);
        out.reporter()
                .note(new Fact.Product(span, List.copyOf(dims.values()), Each.map(tensors, Variable::shape), result));
        return out.steps().compute(sum, result, span, tensors);
    }

    private static Shape shape(List<Integer> labels, Map<Integer, Dim> dims) {
        return new Shape(Each.map(labels, label -> requireNonNull(dims.get(label))));
    }
}
