package org.mg.codegen.backend.gpu;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.util.Each;

/**
 * The values of a fused kernel's stages for one element, in registers. A stage reads an earlier one only at the same
 * element, so nothing goes through memory. Each value is loaded or computed when it is first asked for.
 */
final class StageValues {
    private final Threads threads;
    private final KernelForm form;
    private final List<Val> point;
    private final Val inside;
    private final Map<Address.Base, Val> ofRow;
    private final Map<Address.Base, Val> stages = new HashMap<>();
    private final Map<Nest.Input, Val> inputs = new HashMap<>();

    /** @param inside whether the point is in the nests; if not, memory is left alone, and the values mean nothing */
    StageValues(Threads threads, KernelForm form, List<Val> point, Val inside) {
        this(threads, form, point, inside, Map.of());
    }

    private StageValues(Threads threads, KernelForm form, List<Val> point, Val inside, Map<Address.Base, Val> ofRow) {
        this.ofRow = ofRow;
        this.threads = threads;
        this.form = form;
        this.point = point;
        this.inside = inside;
    }

    /** The values at a column of this row. They see all that the row has, and all that it gains. */
    StageValues element(Val column, Val isInside) {
        return new StageValues(threads, form, Each.with(point, form.shared(), column), isInside, stages);
    }

    Val inside() {
        return inside;
    }

    /** Takes a stage's value from elsewhere. */
    void define(Nest stage, Val value) {
        stages.put(stage.output().base(), value);
    }

    Val of(Nest stage) {
        Val value = stages.getOrDefault(
                stage.output().base(), ofRow.get(stage.output().base()));
        if (value == null) {
            value = fold(stage, threads.code().real(0));
            define(stage, value);
        }
        return value;
    }

    /** A reduction's total after this point. */
    Val fold(Nest stage, Val total) {
        return threads.frame().evaluate(stage.payload(), input -> input(input, stage), () -> total);
    }

    /** Writes the stage's value if the condition holds, unless nothing outside the kernel reads it. */
    void store(Nest stage, Val condition) {
        if (!(stage.output().base() instanceof Address.Scratch)) {
            Frame frame = threads.frame();
            Val value = of(stage);
            frame.code()
                    .when(
                            frame.code().and(inside, condition),
                            () -> frame.code().store(value, frame.pointer(stage.output(), pointOf(stage))));
        }
    }

    private Val input(Nest.Input input, Nest reader) {
        Frame frame = threads.frame();
        if (!(input instanceof Nest.Load(Address address))) {
            return frame.scalar(input, pointOf(reader));
        }
        for (Nest writer : form.stages()) {
            if (writer.output().base().equals(address.base())) {
                return of(writer);
            }
        }
        return inputs.computeIfAbsent(input, _ -> threads.readIf(inside, () -> frame.scalar(input, pointOf(reader))));
    }

    private List<Val> pointOf(Nest stage) {
        return point.subList(0, Math.min(point.size(), stage.depth()));
    }
}
