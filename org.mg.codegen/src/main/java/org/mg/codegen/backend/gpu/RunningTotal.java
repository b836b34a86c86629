package org.mg.codegen.backend.gpu;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.shape.ElementType;

/**
 * One thread's share of a reduction. Added one by one, n terms lose up to n roundings, so a sum that may be long is made
 * in two levels: the terms into a block's sum, and the blocks into the total, which is an f64.
 */
final class RunningTotal {

    private record Blocks(Code.Cell earlier, Code.Cell terms) {}

    private final Code code;
    private final Code.Cell latest;
    private final Optional<Blocks> blocks;

    /** @param terms how many the group takes. A group of one keeps them in order, as {@code --strict-fp} needs. */
    RunningTotal(Code code, Reduction reduction, ReductionGroup group, SizeFormula terms) {
        this.code = code;
        this.latest = code.cell(code.real(reduction.ofNothing()));
        this.blocks = reduction == Reduction.SUM && group.size() > 1 && !terms.isAtMost(termsPerBlock() * group.size())
                ? Optional.of(new Blocks(code.cell(Val.real(0)), code.cell(new Val.Whole(0, Type.I32))))
                : Optional.empty();
    }

    /** @param step from the total before a term to the total after it */
    void fold(UnaryOperator<Val> step) {
        latest.set(step.apply(latest.get()));
        blocks.ifPresent(block -> {
            block.terms.set(code.and(code.add(block.terms.get(), Val.of(1)), Val.of(termsPerBlock() - 1)));
            code.when(code.eq(block.terms.get(), Val.of(0)), () -> {
                block.earlier.set(total(block));
                latest.set(code.real(0));
            });
        });
    }

    Val get() {
        return blocks.map(block -> code.resize(total(block), code.real())).orElseGet(latest::get);
    }

    private Val total(Blocks block) {
        return code.add(block.earlier.get(), code.resize(latest.get(), Type.F64));
    }

    private long termsPerBlock() {
        return code.element() == ElementType.F32 ? 16 : 256;
    }
}
