package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/** For a reduction and its epilogue: a group finds each total, or each part of one, laid out so that its reads coalesce. */
record ReductionSchedule(Nest nest, ReductionGroup group, Epilogue totals) implements GridSchedule {
    /** A second launch pays only where each thread has more terms than this. */
    private static final long TERMS_PER_THREAD = 32;

    static GridSchedule of(KernelForm form, boolean strictFp) {
        Nest nest = form.stages().getFirst();
        SizeFormula results = FlatLoops.parallel(nest).count();
        SizeFormula terms = FlatLoops.reductions(nest).count();
        if (strictFp && nest.sums()) {
            return new ReductionSchedule(nest, ReductionGroup.alone(results), Epilogue.whole(form));
        }
        ReductionGroup group = readsAcrossResults(nest)
                ? ReductionGroup.downColumns(results, terms)
                : ReductionGroup.alongRows(results, terms);
        return new ReductionSchedule(
                nest,
                group,
                Epilogue.inParts(form, results.divideUp(group.perBlock()), TERMS_PER_THREAD * group.size()));
    }

    /** Whether memory runs along the results rather than the terms, judging by the operands that vary with both. */
    private static boolean readsAcrossResults(Nest nest) {
        int result = nest.parallel() - 1;
        int term = nest.depth() - 1;
        List<Address> large = nest.loads().stream()
                .filter(load -> result >= 0 && load.variesWith(result) && load.variesWith(term))
                .toList();
        return Each.any(large, load -> load.isContiguousAlong(result))
                && !Each.any(large, load -> load.isContiguousAlong(term));
    }

    @Override
    public List<GridKernel> passes() {
        String purpose = "reduction, with " + group.text() + " for each total";
        return totals.passes(GridKernel.overJobs(purpose, group.threads(), groups().times(totals.parts()), this::run));
    }

    @Override
    public SizeFormula workspace() {
        return totals.workspace();
    }

    /** Of the results that one block takes. */
    private SizeFormula groups() {
        return FlatLoops.parallel(nest).count().divideUp(group.perBlock());
    }

    private void run(Threads threads, Val job) {
        Frame frame = threads.frame();
        Code code = frame.code();
        FlatLoops results = FlatLoops.parallel(nest);
        FlatLoops sums = FlatLoops.reductions(nest);
        List<Val> partAndGroup = threads.digits(job, List.of(totals.parts(), groups()));
        Val part = partAndGroup.getFirst();
        Val result = group.number(threads, partAndGroup.getLast());
        Val inside = threads.isInside(result, results.count(), group.perBlock());
        List<Val> point = results.locate(threads, result);

        ReductionGroup.Terms terms = new ReductionGroup.Terms(
                code.mul(part, Val.of(group.size())),
                code.select(inside, threads.value(sums.count()), Val.of(0)),
                code.mul(threads.value(totals.parts()), Val.of(group.size())),
                sums.count().divideUp(totals.parts()));
        Val total = group.reduce(threads, nest.payload().reduction().orElseThrow(), terms, (term, before) -> {
            List<Val> at = sums.locate(threads, term, point);
            return frame.evaluate(nest.payload(), input -> frame.scalar(input, at), () -> before);
        });
        code.when(code.and(inside, group.leads(threads)), () -> totals.deliver(threads, part, point, total));
    }
}
