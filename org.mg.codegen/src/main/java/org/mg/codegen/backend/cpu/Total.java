package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * The accumulators of a reduction: vector registers for most terms, and a scalar for the rest.
 *
 * <p>A maximum or a minimum is kept as an integer that sorts as the number does. Comparing those is one quick instruction,
 * where minding NaN and the sign of zero would take several at each step.
 */
final class Total {
    private final Code code;
    private final Reduction reduction;
    private final Code.Cell scalar;
    private final List<Code.Cell> vectors;

    Total(Code code, Reduction reduction, Val start, int vectors, int lanes) {
        this.code = code;
        this.reduction = reduction;
        this.scalar = code.cell(kept(start));
        this.vectors = Stream.generate(() -> code.cell(kept(code.splat(nothing(), lanes))))
                .limit(vectors)
                .toList();
    }

    /** @param step from a total to the total after the next terms */
    void fold(int accumulator, Lanes lanes, UnaryOperator<Val> step) {
        Code.Cell cell = lanes.count() == 1 ? scalar : vectors.get(accumulator);
        Val before = cell.get();
        cell.set(lanes.choose(
                reduction == Reduction.SUM ? step.apply(before) : combine(before, kept(step.apply(nothing()))),
                before));
    }

    Val get() {
        Val total = vectors.stream()
                .map(Code.Cell::get)
                .reduce(this::combine)
                .map(vector -> combine(scalar.get(), acrossLanes(vector)))
                .orElseGet(scalar::get);
        return reduction == Reduction.SUM ? total : code.reinterpret(mirrored(total), code.real());
    }

    private Val nothing() {
        return code.real(reduction.ofNothing());
    }

    /** A NaN becomes the integer that wins. */
    private Val kept(Val value) {
        if (reduction == Reduction.SUM) {
            return value;
        }
        Val winner = new Val.Whole(
                reduction == Reduction.MAX ? greatest() : -1 - greatest(),
                value.type().bits());
        return code.select(
                code.isNan(value),
                winner,
                mirrored(code.reinterpret(value, code.real().bits())));
    }

    /** As integers, negative numbers are in reverse order. This turns them round, or back. */
    private Val mirrored(Val bits) {
        return code.select(
                code.lt(bits, new Val.Whole(0, bits.type())),
                code.apply(Opcode.XOR, bits, new Val.Whole(greatest(), bits.type())),
                bits);
    }

    private long greatest() {
        return Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * code.element().bytes());
    }

    private Val acrossLanes(Val vector) {
        Val folded = vector;
        for (int half = vector.lanes() / 2; half > 0; half /= 2) {
            int distance = half;
            folded = combine(folded, code.shuffle(folded, folded, lane -> lane ^ distance));
        }
        return code.lane(folded, 0);
    }

    private Val combine(Val a, Val b) {
        return combine(code, reduction, a, b);
    }

    static Val combine(Code code, Reduction reduction, Val a, Val b) {
        return switch (reduction) {
            case SUM -> code.add(a, b);
            case MAX -> code.max(a, b);
            case MIN -> code.min(a, b);
        };
    }
}
