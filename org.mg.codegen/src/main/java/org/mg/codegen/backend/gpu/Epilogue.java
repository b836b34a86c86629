package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * The elementwise stages that follow a reduction or a product, such as a bias and an activation. They are applied while
 * each sum is still in a register. Where few sums have many terms, each is split across blocks, and a second kernel
 * adds the parts.
 */
record Epilogue(KernelForm form, SizeFormula parts) {
    /** With fewer blocks than this, a large GPU has room for more. */
    private static final long ENOUGH_BLOCKS = 512;

    static Epilogue whole(KernelForm form) {
        return new Epilogue(form, SizeFormula.of(1));
    }

    /** With parts of at least {@code leastTerms}, where whole totals would take so many blocks. */
    static Epilogue inParts(KernelForm form, SizeFormula blocks, long leastTerms) {
        SizeFormula wanted = SizeFormula.of(ENOUGH_BLOCKS).divideUp(blocks.max(SizeFormula.of(1)));
        SizeFormula possible =
                FlatLoops.reductions(form.stages().getFirst()).count().divideUp(leastTerms);
        return wanted.is(1) || possible.isAtMost(1)
                ? whole(form)
                : new Epilogue(form, wanted.min(possible).max(SizeFormula.of(1)).named("parts"));
    }

    /** The pass that finds the totals or their parts, and what must follow it. */
    List<GridKernel> passes(GridKernel first) {
        if (parts.is(1)) {
            return List.of(first);
        }
        ReductionGroup group = ReductionGroup.downColumns(results().count(), parts);
        SizeFormula jobs = results().count().divideUp(group.perBlock()).times(isCut());
        return List.of(
                first,
                GridKernel.overJobs(
                        "joining the parts of each total",
                        group.threads(),
                        jobs,
                        (threads, job) -> join(threads, group, job)));
    }

    SizeFormula workspace() {
        return results().count().times(parts).times(isCut());
    }

    /** 1 or 0. */
    private SizeFormula isCut() {
        return parts.minus(1).min(SizeFormula.of(1));
    }

    /** The simple operations that follow each total. */
    int epilogueCost() {
        return form.stages().stream().skip(1).mapToInt(Nest::cost).sum();
    }

    /** Takes over one part of the total at a point. */
    void deliver(Threads threads, Val part, List<Val> point, Val total) {
        Code code = threads.code();
        code.when(
                code.eq(threads.value(parts), Val.of(1)),
                () -> finish(threads, point, total),
                () -> code.store(total, slot(threads, part, results().number(threads.frame(), point))));
    }

    private void join(Threads threads, ReductionGroup group, Val job) {
        Frame frame = threads.frame();
        Code code = frame.code();
        Reduction reduction = head().payload().reduction().orElseThrow();
        Val result = group.number(threads, job);
        Val inside = threads.isInside(result, results().count(), group.perBlock());
        ReductionGroup.Terms terms = new ReductionGroup.Terms(
                Val.of(0),
                code.select(inside, threads.value(parts), Val.of(0)),
                Val.of(group.size()),
                SizeFormula.of(ENOUGH_BLOCKS));
        Val total = group.reduce(
                threads,
                reduction,
                terms,
                (part, before) -> frame.apply(
                        reduction.combiner(), List.of(before, code.loadElement(slot(threads, part, result)))));
        code.when(
                code.and(inside, group.leads(threads)),
                () -> finish(threads, results().locate(threads, result), total));
    }

    private void finish(Threads threads, List<Val> point, Val total) {
        StageValues values = new StageValues(threads, form, point, Val.of(true));
        values.define(head(), total);
        form.stages().forEach(stage -> values.store(stage, Val.of(true)));
    }

    private Val slot(Threads threads, Val part, Val result) {
        Code code = threads.code();
        return code.element(
                threads.frame().scratch(),
                code.add(code.mul(part, threads.value(results().count())), result));
    }

    private FlatLoops results() {
        return FlatLoops.parallel(head());
    }

    private Nest head() {
        return form.stages().getFirst();
    }
}
