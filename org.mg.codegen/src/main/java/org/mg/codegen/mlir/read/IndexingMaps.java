package org.mg.codegen.mlir.read;

import java.util.List;
import java.util.stream.Stream;
import org.mg.codegen.ir.Index;
import org.mg.codegen.mlir.syntax.AffineMap;
import org.mg.codegen.mlir.syntax.AffineMap.Sum;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/**
 * Gives meaning to the indexing maps of one operation.
 *
 * @param extents of the loops
 * @param symbols the values of the maps' symbols
 */
record IndexingMaps(SizeArithmetic sizes, MlirOp op, List<Dim> extents, List<Dim> symbols) {
    static void requireForm(MlirOp op, AffineMap map, int loops, int symbols, int rank) {
        if (map.loops() != loops || map.symbols() != symbols || map.results().size() != rank) {
            throw op.error("needs a map from " + loops + " loop(s)"
                    + (symbols + map.symbols() == 0 ? "" : " and " + symbols + " symbol(s)") + " to the " + rank
                    + " axes of its operand, which does not fit " + map);
        }
    }

    List<Integer> loopsOf(Sum sum) {
        return sum.variables().stream()
                .filter(position -> position < extents.size())
                .toList();
    }

    /** The indices of a map, which stay inside the shape. */
    List<Index.Affine> direct(AffineMap map, Shape shape) {
        requireForm(op, map, extents.size(), symbols.size(), shape.rank());

        shape.axes().forEach(axis -> requireInside(map.results().get(axis), shape, axis));
        List<Index.Affine> loops = Index.Affine.along(new Shape(extents).axes());
        return Each.map(map.results(), sum -> index(sum, loops));
    }

    /** With each loop given in other loops. */
    Index.Affine index(Sum sum, List<Index.Affine> loops) {
        Stream<Index.Term> terms = loopsOf(sum).stream()
                .flatMap(loop -> loops.get(loop).terms().stream()
                        .map(term -> new Index.Term(
                                term.loop(), term.stride() * sum.factors().get(loop))));
        return Index.Affine.sum(terms, at(sum, Each.map(loops, Index.Affine::offset)));
    }

    private Dim at(Sum sum, List<Dim> point) {
        List<Dim> variables = Each.concat(point, symbols);
        Dim total = Dim.of(sum.constant());
        for (int position : sum.variables()) {
            Dim term = sizes.apply(SizeOperator.MUL, Dim.of(sum.factors().get(position)), variables.get(position));
            total = sizes.apply(SizeOperator.ADD, total, term);
        }
        return total;
    }

    void requireInside(Sum sum, Shape shape, int axis) {
        if (Each.any(extents, extent -> extent.is(0))) {
            return;
        }
        Dim first = at(sum, corner(sum, -1));
        Dim last = at(sum, corner(sum, 1));
        Failure failure = Failure.of(
                op.name() + ": an index is out of range at runtime",
                "indices ",
                first,
                " to ",
                last,
                " along axis " + axis + " of shape ",
                shape);
        for (Condition inside : List.of(
                Condition.atMost(Dim.ZERO, first),
                Condition.atMost(last, shape.dim(axis).minus(Dim.ONE)))) {
            // With sizes among the operands, an earlier check may keep this place from being reached.
            if (op.sizes().isEmpty()
                    && extents.stream().allMatch(Dim::isStatic)
                    && inside.verdict() == Condition.Verdict.FAILS) {
                throw op.error("has indices from " + first + " to " + last + ", which do not fit axis " + axis
                        + " of shape " + shape);
            }
            sizes.require(inside, failure);
        }
    }

    /** The point at which the sum is least, or greatest. */
    private List<Dim> corner(Sum sum, int sign) {
        return Each.map(
                new Shape(extents).axes(),
                loop -> Long.signum(sum.factors().get(loop)) == sign
                        ? extents.get(loop).minus(Dim.ONE)
                        : Dim.ZERO);
    }
}
