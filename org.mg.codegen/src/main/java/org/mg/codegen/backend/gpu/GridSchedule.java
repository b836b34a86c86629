package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.dsl.util.Each;

/** How a kernel's work is laid over the GPU's threads. */
interface GridSchedule {
    static GridSchedule of(KernelForm form, Arithmetic arithmetic) {
        Nest head = form.stages().getFirst();
        if (!Each.any(form.stages(), Nest::reduces)) {
            return TransposeSchedule.match(head)
                    .filter(_ -> form.stages().size() == 1)
                    .orElseGet(() -> new ElementwiseSchedule(form.stages()));
        } else if (form.stages().size() > 1 && head.reduces() && head.parallel() > form.shared()) {
            return ScoreSchedule.of(form, arithmetic);
        } else if (form.stages().stream().skip(1).anyMatch(stage -> stage.depth() > form.shared())) {
            return GroupRowSchedule.of(form, arithmetic.strictFp());
        } else if (head.filling().isEmpty()) {
            return new ScatterSchedule(head);
        }
        return BlockProductSchedule.match(form, arithmetic)
                .orElseGet(() -> ReductionSchedule.of(form, arithmetic.strictFp()));
    }

    /** In the order of their launches. */
    List<GridKernel> passes();

    /** How many items its threads number, if that can be more than the points of a nest. */
    default SizeFormula items() {
        return SizeFormula.of(0);
    }

    /** The elements of global memory in which one pass leaves its results for the next. */
    default SizeFormula workspace() {
        return SizeFormula.of(0);
    }
}
