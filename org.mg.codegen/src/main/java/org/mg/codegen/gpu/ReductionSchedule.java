package org.mg.codegen.gpu;

import java.util.List;
import org.mg.codegen.kernel.Address;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.KernelForm;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Val;
import org.mg.dsl.util.Each;

/** For a reduction and its epilogue: a team finds each total, or each part of one, laid out so that its reads coalesce. */
record ReductionSchedule(Nest nest, Team team, Totals totals) implements Schedule {
    /** A second launch pays only where each thread has more terms than this. */
    private static final long TERMS_PER_THREAD = 32;

    static Schedule of(KernelForm form, boolean strictFp) {
        Nest nest = form.stages().getFirst();
        Amount results = Loops.parallel(nest).count();
        Amount terms = Loops.reductions(nest).count();
        if (strictFp && nest.sums()) {
            return new ReductionSchedule(nest, Team.alone(results), Totals.whole(form));
        }
        Team team = readsAcrossResults(nest) ? Team.downColumns(results, terms) : Team.alongRows(results, terms);
        return new ReductionSchedule(
                nest, team, Totals.inParts(form, results.divideUp(team.perBlock()), TERMS_PER_THREAD * team.size()));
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
    public List<Pass> passes() {
        String purpose = "reduction, with " + team.text() + " for each total";
        return totals.passes(Pass.overJobs(purpose, team.threads(), groups().times(totals.parts()), this::run));
    }

    @Override
    public Amount workspace() {
        return totals.workspace();
    }

    /** Of the results that one block takes. */
    private Amount groups() {
        return Loops.parallel(nest).count().divideUp(team.perBlock());
    }

    private void run(Threads threads, Val job) {
        Frame frame = threads.frame();
        Code code = frame.code();
        Loops results = Loops.parallel(nest);
        Loops sums = Loops.reductions(nest);
        List<Val> partAndGroup = threads.digits(job, List.of(totals.parts(), groups()));
        Val part = partAndGroup.getFirst();
        Val result = team.number(threads, partAndGroup.getLast());
        Val inside = threads.isInside(result, results.count(), team.perBlock());
        List<Val> point = results.locate(threads, result);

        Team.Terms terms = new Team.Terms(
                code.mul(part, Val.of(team.size())),
                code.select(inside, threads.value(sums.count()), Val.of(0)),
                code.mul(threads.value(totals.parts()), Val.of(team.size())),
                sums.count().divideUp(totals.parts()));
        Val total = team.reduce(threads, nest.payload().reduction().orElseThrow(), terms, (term, before) -> {
            List<Val> at = sums.locate(threads, term, point);
            return frame.evaluate(nest.payload(), input -> frame.scalar(input, at), () -> before);
        });
        code.when(code.and(inside, team.leads(threads)), () -> totals.deliver(threads, part, point, total));
    }
}
