package org.mg.codegen.mlir.read;

import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.syntax.MlirOp;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;

/** Arithmetic on sizes, with the checks that the IR relies on. Text from outside cannot be trusted to have made them. */
record SizeArithmetic(Builder out) {
    void require(Condition condition, Failure failure) {
        if (condition.verdict() != Condition.Verdict.HOLDS) {
            out.add(new OpKind.Check(condition, failure), List.of(), List.of());
        }
    }

    void requireWhole(Tensor values, Dim low, Dim high, String headline) {
        out.add(new OpKind.CheckWhole(low, high, headline), List.of(values), List.of());
    }

    void requireIndices(MlirOp op, Tensor indices, Dim extent) {
        requireWhole(indices, Dim.ZERO, extent, op.name() + ": an index is out of range or not a whole number");
    }

    public Dim apply(SizeOperator operator, Dim a, Dim b) {
        if (operator == SizeOperator.MUL) {
            requireFits(a, b);
        } else if (operator == SizeOperator.FLOORDIV || operator == SizeOperator.MOD) {
            require(
                    new Condition(Condition.Relation.NOT_EQUAL, b, Dim.ZERO),
                    Failure.of("mg.size: division of a size by zero", a, " is divided by 0"));
        }
        Dim result = out.size(operator, a, b);
        if (operator == SizeOperator.ADD || operator == SizeOperator.SUB) {
            requireFits(result, Dim.ONE);
        }
        return result;
    }

    /** The size that a one-element tensor holds, which must be whole and of at most this magnitude. */
    Dim read(Tensor number, long most, String headline) {
        requireWhole(number, Dim.of(-most), Dim.of(most + 1), headline);
        return out.readSize(number, Symbol.unknownSize(out.span()));
    }

    /** A size that is 0 just if the comparison is false. */
    Dim truth(Condition comparison) {
        Dim gap = apply(SizeOperator.SUB, comparison.right(), comparison.left());
        return switch (comparison.relation()) {
            case NOT_EQUAL -> gap;
            case AT_MOST -> apply(SizeOperator.MAX, gap.plus(Dim.ONE), Dim.ZERO);
            case EQUAL ->
                apply(SizeOperator.MAX, Dim.ONE.minus(apply(SizeOperator.MAX, gap, Dim.ZERO.minus(gap))), Dim.ZERO);
            case PRODUCT_FITS -> throw new IllegalArgumentException("not a comparison");
        };
    }

    private void requireFits(Dim a, Dim b) {
        require(
                new Condition(Condition.Relation.PRODUCT_FITS, a, b),
                Failure.of("mg.size: a size is too large", a, " * ", b, " is past 2^62"));
    }

    public Dim count(Shape shape) {
        return shape.dims().stream().reduce(Dim.ONE, (a, b) -> apply(SizeOperator.MUL, a, b));
    }

    /** The size as what a question mark stands for. */
    public Dim dimension(MlirOp op, Dim size) {
        requireDimension(op, size);
        return size.isStatic() || size.terms().size() > 3 || size.degree() > 3 ? hidden(size) : size;
    }

    void requireDimension(MlirOp op, Dim size) {
        Failure failure = Failure.of(op.name() + ": a dimension is not between 0 and 2^40", "it is ", size);
        require(Condition.atMost(Dim.ZERO, size), failure);
        require(Condition.atMost(size, Dim.of(Dim.MAX)), failure);
    }

    /** A symbol with the dimension's value. */
    Dim hidden(Dim dimension) {
        Symbol symbol = Symbol.unknownDimension(out.span());
        out.add(new OpKind.DefineSize(symbol, SizeOperator.ADD, dimension, Dim.ZERO), List.of(), List.of());
        return Dim.of(symbol);
    }
}
