package org.mg.codegen.backend.gpu;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * For nests with no reduction: neighbouring threads write neighbouring elements. A thread takes the same position in each nest
 * that has it, and keeps the values for the later ones to read.
 */
record ElementwiseSchedule(List<Nest> stages) implements GridSchedule {
    @Override
    public List<GridKernel> passes() {
        SizeFormula items = stages.stream()
                .map(stage -> FlatLoops.parallel(stage).count())
                .distinct()
                .reduce(SizeFormula::max)
                .orElseThrow();
        String purpose = stages.size() == 1 ? "elementwise" : "elementwise, " + stages.size() + " operations";
        return List.of(GridKernel.overItems(purpose, items, (threads, item) -> run(threads, items, item)));
    }

    private void run(Threads threads, SizeFormula items, Val item) {
        Frame frame = threads.frame();
        Code code = frame.code();
        Map<Address.Base, Code.Cell> written = new HashMap<>();
        for (Nest stage : stages) {
            FlatLoops loops = FlatLoops.parallel(stage);
            Optional<Code.Cell> kept = isReadLater(stage) ? Optional.of(code.cell(code.real(0))) : Optional.empty();
            code.when(loops.count().equals(items) ? Val.of(true) : code.lt(item, threads.value(loops.count())), () -> {
                List<Val> point = loops.locate(threads, item);
                Val value = frame.evaluate(
                        stage.payload(),
                        input -> input instanceof Nest.Load(Address address) && written.containsKey(address.base())
                                ? requireNonNull(written.get(address.base())).get()
                                : frame.scalar(input, point),
                        () -> frame.start(stage, point));
                kept.ifPresent(cell -> cell.set(value));
                if (!(stage.output().base() instanceof Address.Scratch)) {
                    code.store(value, frame.pointer(stage.output(), point));
                }
            });
            kept.ifPresent(cell -> written.put(stage.output().base(), cell));
        }
    }

    private boolean isReadLater(Nest writer) {
        return Each.any(
                stages,
                stage -> Each.any(
                        stage.loads(),
                        load -> load.base().equals(writer.output().base())));
    }
}
