package org.mg.codegen.passes.parallel;

import static org.mg.dsl.program.ScalarFunction.ADD;
import static org.mg.dsl.program.ScalarFunction.COS;
import static org.mg.dsl.program.ScalarFunction.DIV;
import static org.mg.dsl.program.ScalarFunction.FLOOR;
import static org.mg.dsl.program.ScalarFunction.LT;
import static org.mg.dsl.program.ScalarFunction.MINIMUM;
import static org.mg.dsl.program.ScalarFunction.MOD;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.NE;
import static org.mg.dsl.program.ScalarFunction.NEG;
import static org.mg.dsl.program.ScalarFunction.POW;
import static org.mg.dsl.program.ScalarFunction.SIN;
import static org.mg.dsl.program.ScalarFunction.SUB;
import static org.mg.dsl.program.ScalarFunction.WHERE;

import com.google.common.math.LongMath;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.util.Each;

/** The Fourier transform by Pease's radix-2 steps, which all have one shape. Other lengths become a convolution of such a length. */
record Fourier(Builder out) {
    private record Complex(Tensor re, Tensor im) {
        Complex map(UnaryOperator<Tensor> change) {
            return new Complex(change.apply(re), change.apply(im));
        }

        /** Before and after a transform, this makes it the inverse, but for its scale. */
        Complex swapped() {
            return new Complex(im, re);
        }

        List<Tensor> parts() {
            return List.of(re, im);
        }
    }

    /** All that the transforms of one length share. */
    private record Plan(Lines whole, Lines half, Dim levels, Complex twiddles, Tensor bitReversed) {}

    List<Tensor> of(Tensor re, Tensor im) {
        Lines lines = Lines.of(out, re);
        Complex x = new Complex(re, im);
        Dim length = lines.length();
        boolean isDirect = length.isStatic() && length.value() > 1 && LongMath.isPowerOfTwo(length.value());
        return (isDirect ? transformed(x, plan(lines)) : bluestein(x, lines)).parts();
    }

    /** Since 2jk = j^2 + k^2 - (k - j)^2, the transform is a convolution with a chirp, between two products with one. */
    private Complex bluestein(Complex x, Lines lines) {
        int axis = lines.axis();
        Plan plan = plan(
                new Lines(out, lines.rank(), lines.length().plus(lines.length()).plus(Dim.of(2))));
        Dim padded = plan.whole.length();
        Tensor distance = out.apply(
                MINIMUM, plan.whole.positions(), out.apply(SUB, out.fromSize(padded), plan.whole.positions()));
        Tensor period = out.fromSize(lines.length().plus(lines.length()));
        Tensor reaches = out.apply(LT, distance, out.fromSize(lines.length()));
        Complex filter = turned(out.apply(DIV, squared(distance, period), period))
                .map(part -> out.apply(WHERE, reaches, part, out.number(0)));
        Complex chirp = new Complex(filter.re, out.apply(NEG, filter.im))
                .map(part -> out.range(part, axis, Dim.ZERO, lines.length()));
        Complex spectrum = times(
                transformed(times(x, chirp).map(part -> out.padded(part, axis, Dim.ZERO, padded, 0)), plan),
                transformed(filter, plan));
        return times(
                transformed(spectrum.swapped(), plan)
                        .swapped()
                        .map(part ->
                                out.apply(DIV, out.range(part, axis, Dim.ZERO, lines.length()), out.fromSize(padded))),
                chirp);
    }

    /** {@code k * k % period}, in two parts, so that no product is rounded. */
    private Tensor squared(Tensor k, Tensor period) {
        Tensor unit = out.number(1 << 18);
        Tensor high = out.apply(FLOOR, out.apply(DIV, k, unit));
        Tensor low = out.apply(SUB, k, out.apply(MUL, high, unit));
        Tensor ofHigh = out.apply(MUL, out.apply(MOD, out.apply(MUL, k, high), period), unit);
        return out.apply(MOD, out.apply(ADD, ofHigh, out.apply(MUL, k, low)), period);
    }

    /** For the least power of two that is at least so long. */
    private Plan plan(Lines least) {
        Dim levels = least.levels();
        Dim half = levels.isStatic()
                ? Dim.of(1L << (levels.value() - 1))
                : out.readSize(out.apply(POW, out.number(2), out.fromSize(levels.minus(Dim.ONE))));
        Lines whole = new Lines(out, least.rank(), half.plus(half));
        Lines halves = new Lines(out, least.rank(), half);
        Tensor reversed = whole.doubling(
                        levels, List.of(out.fill(0, whole.positions().shape())), (bit, carried) -> {
                            Tensor own = whole.positions();
                            Tensor isSet = out.apply(
                                    NE, whole.floored(own, bit), whole.floored(own, out.apply(ADD, bit, bit)));
                            return List.of(
                                    out.apply(ADD, out.apply(ADD, carried.getFirst(), carried.getFirst()), isSet));
                        })
                .getFirst();
        Complex twiddles = turned(out.apply(DIV, halves.positions(), out.apply(NEG, out.fromSize(whole.length()))));
        return new Plan(whole, halves, levels, twiddles, reversed);
    }

    /** Each step takes element j of both halves, and leaves their sum and their turned difference at 2j and 2j + 1. */
    private Complex transformed(Complex x, Plan plan) {
        int axis = plan.half.axis();
        Dim half = plan.half.length();
        List<Tensor> last = plan.whole.doubling(plan.levels, x.parts(), (unit, parts) -> {
            Complex before = new Complex(parts.getFirst(), parts.getLast());
            Complex a = before.map(part -> out.range(part, axis, Dim.ZERO, half));
            Complex b = before.map(part -> out.range(part, axis, half, half));
            Tensor angle = plan.half.floored(plan.half.positions(), unit);
            Complex difference = new Complex(out.apply(SUB, a.re, b.re), out.apply(SUB, a.im, b.im));
            Complex odd = times(difference, plan.twiddles.map(table -> plan.half.gather(table, angle)));
            return List.of(
                    interleaved(out.apply(ADD, a.re, b.re), odd.re, plan),
                    interleaved(out.apply(ADD, a.im, b.im), odd.im, plan));
        });
        return new Complex(last.getFirst(), last.getLast()).map(part -> plan.whole.gather(part, plan.bitReversed));
    }

    private Tensor interleaved(Tensor even, Tensor odd, Plan plan) {
        int axis = plan.whole.axis();
        LongFunction<List<Index.Affine>> from = first -> Each.with(
                Index.Affine.along(even.shape().axes()),
                axis,
                new Index.Affine(List.of(new Index.Term(axis, 2)), Dim.of(first)));
        Tensor both = out.add(new OpKind.Empty(), even.shape().with(axis, plan.whole.length()));
        return out.update(out.update(both, from.apply(0), even, false), from.apply(1), odd, false);
    }

    /** The points of the unit circle at these fractions of a turn. */
    private Complex turned(Tensor turns) {
        Tensor angle = out.apply(MUL, turns, out.number(2 * Math.PI));
        return new Complex(out.apply(COS, angle), out.apply(SIN, angle));
    }

    private Complex times(Complex a, Complex b) {
        return new Complex(
                out.apply(SUB, out.apply(MUL, a.re, b.re), out.apply(MUL, a.im, b.im)),
                out.apply(ADD, out.apply(MUL, a.re, b.im), out.apply(MUL, a.im, b.re)));
    }
}
