package org.mg.codegen.backend.gpu;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.util.Each;

/**
 * For stages that go along the same rows, as a softmax's do: a group takes a row through all of them. A row that fits
 * the group's registers is read once. Any other is read again for each reduction, and for the results. Where the length comes
 * at run time, the kernel has code for several, and chooses.
 */
record GroupRowSchedule(KernelForm form, FlatLoops rows, SizeFormula length, List<Way> ways) implements GridSchedule {
    private static final int MAX_ELEMENTS_IN_REGISTERS = 16;
    /** In f64 this is half of a multiprocessor's registers. */
    private static final int LONGEST_ON_CHIP = 16_384;

    /** For rows up to the longest. Those that do not fit the registers are read in a loop. */
    record Way(ReductionGroup group, long longest) {
        boolean fitsRegisters() {
            return longest
                    <= (group.size() == ReductionGroup.MAX_SIZE
                            ? LONGEST_ON_CHIP
                            : (long) MAX_ELEMENTS_IN_REGISTERS * group.size());
        }
    }

    static GridSchedule of(KernelForm form, boolean strictFp) {
        Nest head = form.stages().getFirst();
        FlatLoops rows = FlatLoops.of(head, IntStream.range(0, form.shared()));
        SizeFormula length = SizeFormula.of(head.extents().getLast());
        long longest = length.fixed().orElse(Long.MAX_VALUE);
        if (strictFp && form.stages().stream().anyMatch(Nest::sums)) {
            return new GroupRowSchedule(
                    form, rows, length, List.of(new Way(ReductionGroup.alone(rows.count()), longest)));
        } else if (length.fixed().isPresent()) {
            return new GroupRowSchedule(
                    form, rows, length, List.of(new Way(ReductionGroup.alongRows(rows.count(), length), longest)));
        }
        ReductionGroup warp = new ReductionGroup(Threads.WARP, 1, Threads.BLOCK);
        ReductionGroup block = new ReductionGroup(Threads.BLOCK, 1, Threads.BLOCK);
        ReductionGroup large = new ReductionGroup(ReductionGroup.MAX_SIZE, 1, ReductionGroup.MAX_SIZE);
        return new GroupRowSchedule(
                form,
                rows,
                length,
                List.of(
                        new Way(warp, 256),
                        new Way(block, 1024),
                        new Way(block, 4096),
                        new Way(large, LONGEST_ON_CHIP),
                        new Way(large, longest)));
    }

    /** Long rows have a kernel of their own, so that their registers do not crowd out the blocks of short ones. */
    @Override
    public List<GridKernel> passes() {
        ReductionGroup first = ways.getFirst().group;
        if (ways.size() == 1) {
            return List.of(pass("fused rows, with " + first.text() + " for each", ways, jobs(first)));
        }
        int split = Iterables.indexOf(ways, way -> way.group.threads() > first.threads());
        SizeFormula isLong = isLongerThan(ways.get(split - 1));
        SizeFormula shortJobs = jobs(first).max(rows.count().times(isLongerThan(ways.getFirst())));
        return List.of(
                pass(
                        "fused rows, with a warp or a block for each",
                        ways.subList(0, split),
                        shortJobs.times(SizeFormula.of(1).minus(isLong))),
                pass(
                        "fused rows, for those that are too long for the first kernel",
                        ways.subList(split, ways.size()),
                        rows.count().times(isLong)));
    }

    private GridKernel pass(String purpose, List<Way> candidates, SizeFormula jobs) {
        ReductionGroup group = candidates.getFirst().group;
        boolean needsRegisters = Each.any(
                candidates,
                way -> way.fitsRegisters() && way.longest > (long) MAX_ELEMENTS_IN_REGISTERS * way.group.size());
        return new GridKernel(purpose, group.threads(), needsRegisters, jobs, threads -> choose(threads, candidates));
    }

    /** 1 or 0. */
    private SizeFormula isLongerThan(Way way) {
        return length.minus(way.longest).min(SizeFormula.of(1)).max(SizeFormula.of(0));
    }

    private SizeFormula jobs(ReductionGroup group) {
        return rows.count().divideUp(group.perBlock());
    }

    private void choose(Threads threads, List<Way> candidates) {
        Way way = candidates.getFirst();
        Runnable take = () -> threads.eachBlock(jobs(way.group), job -> run(threads, way, job));
        if (candidates.size() == 1) {
            take.run();
        } else {
            Code code = threads.code();
            code.when(
                    code.le(threads.value(length), Val.of(way.longest)),
                    take,
                    () -> choose(threads, candidates.subList(1, candidates.size())));
        }
    }

    private void run(Threads threads, Way way, Val job) {
        ReductionGroup group = way.group;
        Code code = threads.code();
        Val number = group.number(threads, job);
        Val inside = threads.isInside(number, rows.count(), group.perBlock());
        StageValues row = new StageValues(threads, form, rows.locate(threads, number), inside);
        Sweep sweep = way.fitsRegisters() ? inRegisters(threads, way, row) : inALoop(threads, group, row);
        for (Nest stage : form.stages()) {
            if (stage.reduces()) {
                Reduction reduction = stage.payload().reduction().orElseThrow();
                RunningTotal total = new RunningTotal(code, reduction, group, SizeFormula.of(way.longest));
                sweep.visit(element ->
                        total.fold(before -> code.select(element.inside(), element.fold(stage, before), before)));
                row.define(stage, group.combine(threads, reduction, total.get()));
            } else if (isPerRow(stage)) {
                row.define(stage, row.of(stage));
            }
        }
        sweep.visit(element -> form.stages().stream()
                .filter(stage -> !isPerRow(stage))
                .forEach(stage -> element.store(stage, Val.of(true))));
        form.stages().stream().filter(this::isPerRow).forEach(stage -> row.store(stage, group.leads(threads)));
    }

    private boolean isPerRow(Nest stage) {
        return stage.parallel() == form.shared();
    }

    /** Goes over one thread's elements of its row. */
    private interface Sweep {
        void visit(Consumer<StageValues> visitor);
    }

    private Sweep inRegisters(Threads threads, Way way, StageValues row) {
        ReductionGroup group = way.group;
        Code code = threads.code();
        List<StageValues> elements = new ArrayList<>();
        for (long first = 0; first < way.longest; first += group.size()) {
            Val column = code.add(group.member(threads), Val.of(first));
            Val inRow = length.fixed().orElse(0) < first + group.size()
                    ? code.lt(column, threads.value(length))
                    : Val.of(true);
            elements.add(row.element(column, code.and(row.inside(), inRow)));
        }
        return elements::forEach;
    }

    private Sweep inALoop(Threads threads, ReductionGroup group, StageValues row) {
        Code code = threads.code();
        Val end = code.select(row.inside(), threads.value(length), Val.of(0));
        return visitor -> code.loop(
                group.member(threads),
                end,
                Val.of(group.size()),
                column -> visitor.accept(row.element(column, Val.of(true))));
    }
}
