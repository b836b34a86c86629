package org.mg.dsl.check.builtins;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.mg.dsl.check.output.Operand;
import org.mg.dsl.check.output.Rejection;
import org.mg.dsl.check.output.Sizes;
import org.mg.dsl.program.Operation;
import org.mg.dsl.program.Variable;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;

/** Fits the second argument of a solver to its matrix. Both have the same batch axes, or one of them has none. */
record RightSides(Arguments call) {
    /** @param solver takes a matrix and right sides of one batch, with as many rows */
    Variable solved(Variable matrix, BinaryOperator<Variable> solver) {
        Operand sides = call.operand(1);
        if (sides.shape().rank() < 2) {
            throw misfit("the right sides are columns of a matrix")
                    .hint("reshape a vector to a column: reshape(b, -1, 1)");
        }
        Shape a = matrix.shape();
        Shape b = sides.shape();
        int rows = a.rank() - 2;
        int rowsOfB = b.rank() - 2;
        if (rows != rowsOfB && rows != 0 && rowsOfB != 0) {
            throw misfit("ranks " + a.rank() + " and " + b.rank() + " differ");
        }
        Dim height = agreed(a.dim(rows), b.dim(rowsOfB), "rows");
        Shape batch = rowsOfB == 0 ? a.take(rows) : b.take(rowsOfB);
        for (int axis = 0; axis < Math.min(rows, rowsOfB); axis++) {
            batch = batch.with(axis, agreed(a.dim(axis), b.dim(axis), "batch dimensions"));
        }
        Shape one = Shape.of(height, a.dim(rows).equals(a.dim(rows + 1)) ? height : a.dim(rows + 1));
        Shape columns = Shape.of(height, b.dim(rowsOfB + 1));
        Variable left = call.steps()
                .respell(call.operand(0).with(matrix), batch.take(rows).concat(one));
        Variable right = call.steps().respell(sides, batch.take(rowsOfB).concat(columns));
        if (rows < rowsOfB) {
            return sideBySide(right, joined -> solver.apply(left, joined));
        }
        return solver.apply(
                left,
                rows == rowsOfB
                        ? right
                        : call.compute(
                                new Operation.Broadcast(),
                                batch.concat(columns),
                                call.compute(
                                        new Operation.Reshape(),
                                        batch.map(_ -> Dim.ONE).concat(columns),
                                        right)));
    }

    private Dim agreed(Dim a, Dim b, String what) {
        return call.steps()
                .agree(
                        a,
                        b,
                        call.span(),
                        call.differ(call.operand(0).shape(), call.operand(1).shape()))
                .orElseThrow(() ->
                        misfit("their " + what + " differ, " + a + " and " + b).tracing(a, b));
    }

    private Rejection misfit(String reason) {
        return call.mismatch(
                call.name() + ": shapes " + call.operand(0).shape() + " and "
                        + call.operand(1).shape() + " do not fit: " + reason,
                call.operand(0),
                call.operand(1));
    }

    /** Solves for a whole batch of right sides as the columns of one matrix, so that there is one factorisation. */
    private Variable sideBySide(Variable sides, UnaryOperator<Variable> solver) {
        int rows = sides.rank() - 2;
        Variable rowsFirst = ShapeBuiltins.swapped(call, sides, 0, rows);
        Dim columns =
                new Sizes(call.steps(), call.span()).count(rowsFirst.shape().drop(1));
        Variable solution =
                solver.apply(call.compute(new Operation.Reshape(), Shape.of(sides.dim(rows), columns), rowsFirst));
        return ShapeBuiltins.swapped(
                call,
                call.compute(new Operation.Reshape(), rowsFirst.shape().with(0, solution.dim(0)), solution),
                0,
                rows);
    }
}
