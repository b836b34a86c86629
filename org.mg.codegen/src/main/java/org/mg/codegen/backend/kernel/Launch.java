package org.mg.codegen.backend.kernel;

import java.util.List;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;

/** One use of a kernel. */
public record Launch(KernelForm form, List<Argument> arguments) {
    public sealed interface Argument {
        default Type type() {
            return switch (this) {
                case Pointer _ -> Type.POINTER;
                case Whole _ -> Type.I64;
                case Real _ -> Type.F64;
            };
        }
    }

    public record Pointer(Tensor tensor, Dim offset) implements Argument {}

    public record Whole(Dim size) implements Argument {}

    public record Real(double value) implements Argument {}
}
