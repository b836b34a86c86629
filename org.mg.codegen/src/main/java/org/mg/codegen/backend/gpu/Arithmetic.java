package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * What a GPU's kernels may compute with.
 *
 * @param allowsTf32 whether an f32 product may round its factors to 11 bits, so that tensor cores can take it
 */
public record Arithmetic(Gpu gpu, boolean strictFp, boolean allowsTf32) {
    /** The main loop for tiles of this size, in a kernel with these products. */
    ProductLoop loop(ElementType element, List<Nest> products, int height, int width) {
        boolean fuses = products.stream()
                .allMatch(nest -> nest.payload().product().orElseThrow().mayFuse(strictFp));
        // Tensor cores always fuse, and cp.async works out an address even for what lies outside, which a lookup must
        // not.
        boolean suitsTensorCores = fuses
                && gpu.computeCapability() >= Gpu.SM_80.computeCapability()
                && (element == ElementType.F64 || allowsTf32)
                && !Each.any(
                        products,
                        nest -> Each.any(nest.loads(), load -> load.lookup().isPresent()));
        if (suitsTensorCores) {
            boolean hasSixteenRows =
                    element == ElementType.F32 || gpu.computeCapability() >= Gpu.SM_90.computeCapability();
            return new TensorCoreLoop(height, width, hasSixteenRows ? 16 : 8);
        }
        boolean isDeep = !FlatLoops.reductions(products.getFirst()).count().isAtMost(MultiplyAddLoop.FEW_TERMS);
        return new MultiplyAddLoop(height, width, fuses, element, isDeep);
    }
}
