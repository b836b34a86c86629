package org.mg.codegen.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.mg.codegen.kernel.KernelForm;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Val;
import org.mg.dsl.program.Reduction;

/**
 * For stages that go along the same rows, as a softmax's do: a team takes a row through all of them. A row that fits
 * the team's registers is read once. Any other is read again for each reduction, and for the results.
 */
record RowSchedule(KernelForm form, Loops rows, Amount length, Team team) implements Schedule {
    private static final int MAX_ELEMENTS_IN_REGISTERS = 8;

    static Schedule of(KernelForm form, boolean strictFp) {
        Nest head = form.stages().getFirst();
        Loops rows = Loops.of(head, IntStream.range(0, form.shared()));
        Amount length = Amount.of(head.extents().getLast());
        boolean inOrder = strictFp && form.stages().stream().anyMatch(Nest::sums);
        return new RowSchedule(
                form, rows, length, inOrder ? Team.alone(rows.count()) : Team.alongRows(rows.count(), length));
    }

    @Override
    public List<Pass> passes() {
        String purpose = "fused rows, with " + team.text() + " for each";
        return List.of(Pass.overJobs(purpose, team.threads(), rows.count().divideUp(team.perBlock()), this::run));
    }

    private void run(Threads threads, Val job) {
        Code code = threads.code();
        Val number = team.number(threads, job);
        Val inside = threads.isInside(number, rows.count(), team.perBlock());
        Values row = new Values(threads, form, rows.locate(threads, number), inside);
        Sweep sweep = length.isAtMost((long) MAX_ELEMENTS_IN_REGISTERS * team.size())
                ? inRegisters(threads, row)
                : inALoop(threads, row);
        for (Nest stage : form.stages()) {
            if (stage.reduces()) {
                Reduction reduction = stage.payload().reduction().orElseThrow();
                RunningTotal total = new RunningTotal(code, reduction, team, length);
                sweep.visit(element ->
                        total.fold(before -> code.select(element.inside(), element.fold(stage, before), before)));
                row.define(stage, team.combine(threads, reduction, total.get()));
            } else if (isPerRow(stage)) {
                row.define(stage, row.of(stage));
            }
        }
        sweep.visit(element -> form.stages().stream()
                .filter(stage -> !isPerRow(stage))
                .forEach(stage -> element.store(stage, Val.of(true))));
        form.stages().stream().filter(this::isPerRow).forEach(stage -> row.store(stage, team.leads(threads)));
    }

    private boolean isPerRow(Nest stage) {
        return stage.parallel() == form.shared();
    }

    /** Goes over one thread's elements of its row. */
    private interface Sweep {
        void visit(Consumer<Values> visitor);
    }

    private Sweep inRegisters(Threads threads, Values row) {
        Code code = threads.code();
        List<Values> elements = new ArrayList<>();
        for (long first = 0; !length.isAtMost(first); first += team.size()) {
            Val column = code.add(team.member(threads), Val.of(first));
            Val inRow =
                    length.isAtMost(first + team.size() - 1) ? code.lt(column, threads.value(length)) : Val.of(true);
            elements.add(row.element(column, code.and(row.inside(), inRow)));
        }
        return elements::forEach;
    }

    private Sweep inALoop(Threads threads, Values row) {
        Code code = threads.code();
        Val end = code.select(row.inside(), threads.value(length), Val.of(0));
        return visitor -> code.loop(
                team.member(threads),
                end,
                Val.of(team.size()),
                column -> visitor.accept(row.element(column, Val.of(true))));
    }
}
