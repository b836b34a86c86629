package org.mg.codegen.backend.kernel;

import java.util.List;
import org.mg.codegen.backend.loops.Type;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * All that a kernel's code depends on. Equal forms are compiled once.
 *
 * @param shared the leading loops that the stages have in common
 * @param scratch the elements of working memory that a thread needs for each row
 */
public record KernelForm(ElementType element, List<Type> parameters, List<Nest> stages, int shared, Size scratch) {
    /** With this origin for the operations that were not fused in from elsewhere. */
    KernelForm from(Span span) {
        List<Nest> traced = Each.map(
                stages,
                nest -> new Nest(
                        nest.extents(), nest.parallel(), nest.payload().from(span), nest.output(), nest.filling()));
        return new KernelForm(element, parameters, traced, shared, scratch);
    }
}
