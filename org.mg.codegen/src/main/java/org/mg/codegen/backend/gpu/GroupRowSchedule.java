package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * For stages that go along the same rows, as a softmax's do: a group takes a row through all of them. A row that fits
 * the group's registers is read once. Any other is read again for each reduction, and for the results.
 */
record GroupRowSchedule(KernelForm form, FlatLoops rows, SizeFormula length, ReductionGroup group)
        implements GridSchedule {
    private static final int MAX_ELEMENTS_IN_REGISTERS = 8;

    static GridSchedule of(KernelForm form, boolean strictFp) {
        Nest head = form.stages().getFirst();
        FlatLoops rows = FlatLoops.of(head, IntStream.range(0, form.shared()));
        SizeFormula length = SizeFormula.of(head.extents().getLast());
        boolean inOrder = strictFp && form.stages().stream().anyMatch(Nest::sums);
        return new GroupRowSchedule(
                form,
                rows,
                length,
                inOrder ? ReductionGroup.alone(rows.count()) : ReductionGroup.alongRows(rows.count(), length));
    }

    @Override
    public List<GridKernel> passes() {
        String purpose = "fused rows, with " + group.text() + " for each";
        return List.of(
                GridKernel.overJobs(purpose, group.threads(), rows.count().divideUp(group.perBlock()), this::run));
    }

    private void run(Threads threads, Val job) {
        Code code = threads.code();
        Val number = group.number(threads, job);
        Val inside = threads.isInside(number, rows.count(), group.perBlock());
        StageValues row = new StageValues(threads, form, rows.locate(threads, number), inside);
        Sweep sweep = length.isAtMost((long) MAX_ELEMENTS_IN_REGISTERS * group.size())
                ? inRegisters(threads, row)
                : inALoop(threads, row);
        for (Nest stage : form.stages()) {
            if (stage.reduces()) {
                Reduction reduction = stage.payload().reduction().orElseThrow();
                RunningTotal total = new RunningTotal(code, reduction, group, length);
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

    private Sweep inRegisters(Threads threads, StageValues row) {
        Code code = threads.code();
        List<StageValues> elements = new ArrayList<>();
        for (long first = 0; !length.isAtMost(first); first += group.size()) {
            Val column = code.add(group.member(threads), Val.of(first));
            Val inRow =
                    length.isAtMost(first + group.size() - 1) ? code.lt(column, threads.value(length)) : Val.of(true);
            elements.add(row.element(column, code.and(row.inside(), inRow)));
        }
        return elements::forEach;
    }

    private Sweep inALoop(Threads threads, StageValues row) {
        Code code = threads.code();
        Val end = code.select(row.inside(), threads.value(length), Val.of(0));
        return visitor -> code.loop(
                group.member(threads),
                end,
                Val.of(group.size()),
                column -> visitor.accept(row.element(column, Val.of(true))));
    }
}
