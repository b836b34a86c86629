package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.machine.Gpu;

/** How a kernel's work is laid over the GPU's threads. */
interface GridSchedule {
    static GridSchedule of(KernelForm form, Gpu gpu, boolean strictFp) {
        Nest head = form.stages().getFirst();
        if (form.stages().stream().skip(1).anyMatch(stage -> stage.depth() > form.shared())) {
            return GroupRowSchedule.of(form, strictFp);
        } else if (!head.reduces()) {
            return TransposeSchedule.match(head).orElseGet(() -> new ElementwiseSchedule(head));
        } else if (head.filling().isEmpty()) {
            return new ScatterSchedule(head);
        }
        return BlockProductSchedule.match(form, gpu, strictFp).orElseGet(() -> ReductionSchedule.of(form, strictFp));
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
