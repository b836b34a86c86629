package org.mg.codegen.mlir.read;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.mlir.syntax.MlirException;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Problem;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * The shape checks that an MLIR operation implies, such as that an add's operands agree. In the IR they are ops of
 * their own, so reading adds them, and writing leaves them out.
 */
public final class Agreement {
    /** For an axis that need not agree with any other. */
    static final int NO_LABEL = -1;

    private final String operation;
    private final Span span;
    private final List<OpKind.Check> checks = new ArrayList<>();

    public Agreement(String operation, Span span) {
        this.operation = operation;
        this.span = span;
    }

    public List<OpKind.Check> checks() {
        return checks;
    }

    /** The size that two stand for if they must agree. They belong to these shapes. */
    Dim size(Dim a, Dim b, String reason, Shape first, Shape second) {
        return size(
                a,
                b,
                reason,
                () -> Failure.of(operation + ": " + reason + " at runtime", "shapes ", first, " and ", second),
                first,
                second);
    }

    private Dim size(Dim a, Dim b, String reason, Supplier<Failure> failure, Shape first, Shape second) {
        if (a.equals(b)) {
            return a;
        } else if (a.isStatic() && b.isStatic()) {
            throw misfit(first, second, reason + " (" + a + " and " + b + ")");
        }
        checks.add(new OpKind.Check(Condition.equal(a, b), failure.get()));
        return b.isStatic() ? b : a;
    }

    private MlirException misfit(Shape first, Shape second, String reason) {
        return new MlirException(
                Problem.INVALID_OPERATION,
                span,
                "'" + operation + "' has shapes " + first + " and " + second + " that do not fit: " + reason);
    }

    Shape same(Shape a, Shape b) {
        if (a.rank() != b.rank()) {
            throw misfit(a, b, "their ranks differ");
        }
        return new Shape(Each.map(a.axes(), axis -> size(a.dim(axis), b.dim(axis), "shapes differ", a, b)));
    }

    /** Gives the result's shape. Rank 0 and a static 1 stretch. */
    public Shape elementwise(List<Shape> operands) {
        return operands.stream().reduce(Shape.SCALAR, this::meet);
    }

    private Shape meet(Shape a, Shape b) {
        if (a.rank() == 0 || b.rank() == 0) {
            return a.rank() == 0 ? b : a;
        } else if (a.rank() != b.rank()) {
            throw misfit(a, b, "their ranks differ");
        }
        List<Dim> dims = new ArrayList<>();
        for (int axis : a.axes()) {
            Dim p = a.dim(axis);
            Dim q = b.dim(axis);
            Supplier<Failure> failure = () -> Failure.of(
                    operation + ": operand shapes differ at runtime in dimension " + axis, "shapes ", a, " and ", b);
            dims.add(p.is(1) ? q : q.is(1) ? p : size(p, q, "operand shapes differ", failure, a, b));
        }
        return new Shape(dims);
    }

    /** Gives the size of each label. */
    public Map<Integer, Dim> contraction(List<List<Integer>> labels, List<Shape> operands) {
        String reason = (operation.equals("mg.matmul") ? "inner" : "paired") + " dimensions differ";
        Map<Integer, Dim> dims = new HashMap<>();
        Map<Integer, Shape> firstUse = new HashMap<>();
        for (int i = 0; i < operands.size(); i++) {
            Shape shape = operands.get(i);
            for (int axis : shape.axes()) {
                int label = labels.get(i).get(axis);
                Shape first = firstUse.computeIfAbsent(label, _ -> shape);
                if (label != NO_LABEL) {
                    dims.merge(label, shape.dim(axis), (a, b) -> size(a, b, reason, first, shape));
                }
            }
        }
        return dims;
    }
}
