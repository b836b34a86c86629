package org.mg.interpreter;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Gaussian elimination with partial pivoting. */
final class Elimination {
    private final double[][] lu;
    private final int[] swaps;

    /** Takes the matrix over. */
    Elimination(double[][] matrix) {
        this.lu = matrix;
        this.swaps = new int[matrix.length];
        for (int j = 0; j < lu.length; j++) {
            swaps[j] = j;
            for (int i = j + 1; i < lu.length; i++) {
                swaps[j] = Math.abs(lu[i][j]) > Math.abs(lu[swaps[j]][j]) ? i : swaps[j];
            }
            Collections.swap(Arrays.asList(lu), j, swaps[j]);
            for (int i = j + 1; i < lu.length; i++) {
                lu[i][j] /= lu[j][j] == 0 ? 1 : lu[j][j];
                for (int column = j + 1; column < lu.length; column++) {
                    lu[i][column] -= lu[i][j] * lu[j][column];
                }
            }
        }
    }

    /** As {@link Algorithm#LU} gives them. */
    List<Node> results() {
        return List.of(
                Grids.node(lu.length, lu.length, (i, j) -> lu[i][j]),
                Grids.vector(Arrays.stream(swaps).asDoubleStream().toArray()),
                fault(lu.length, this::vanishes));
    }

    static Node fault(int size, IntPredicate isBad) {
        return Node.number(IntStream.range(0, size).filter(isBad).findFirst().orElse(-1) + 1);
    }

    /** Whether the pivot is no more than the rounding error of what was subtracted from it. */
    private boolean vanishes(int j) {
        double subtracted = IntStream.range(0, j)
                .mapToDouble(k -> Math.abs(lu[j][k] * lu[k][j]))
                .sum();
        return Double.isFinite(lu[j][j]) && Math.abs(lu[j][j]) <= Math.ulp(1.0) * subtracted;
    }

    DoubleStream signedPivots() {
        return IntStream.range(0, lu.length).mapToDouble(j -> swaps[j] == j ? lu[j][j] : -lu[j][j]);
    }

    /** Takes the right sides over. */
    double[][] solved(double[][] sides) {
        IntStream.range(0, lu.length).forEach(j -> Collections.swap(Arrays.asList(sides), j, swaps[j]));
        return substituted(
                lu,
                false,
                substituted(Grids.tabulate(lu.length, lu.length, (i, j) -> i == j ? 1 : lu[i][j]), true, sides));
    }

    /** Solves with the lower or the upper triangle, in the place of the right sides. */
    static double[][] substituted(double[][] triangle, boolean isLower, double[][] sides) {
        IntUnaryOperator row = step -> isLower ? step : triangle.length - 1 - step;
        for (int step = 0; step < triangle.length; step++) {
            int i = row.applyAsInt(step);
            IntStream.range(0, step).map(row).forEach(j -> Grids.add(sides[i], -triangle[i][j], sides[j]));
            Grids.divide(sides[i], triangle[i][i]);
        }
        return sides;
    }
}
