package org.mg.codegen.backend.host;

import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;

/** Code for the memory in which kernels find their tensors. */
sealed interface TensorMemory permits HostMemory, DeviceMemory {
    Val allocate(Shape shape, Span span);

    void release(Val memory);

    void copy(Val target, Val source, Shape shape);

    /** For values that stay at this address of the host's for the whole run. */
    Val constant(Val onHost, Shape shape, Span span);

    /** Lets the host read the tensors, which lie in {@code memories}, for as long as {@code reader} lasts. */
    void read(List<Tensor> tensors, List<Val> memories, Span span, Consumer<List<Val>> reader);

    /** Takes over a tensor that the runtime has made in the host's memory. */
    Val adopt(Val onHost, Shape shape, Span span);

    /** Lets kernels read a caller's tensor, until {@link #giveBack}. */
    Val borrow(Val onHost, Shape shape, Span span);

    void giveBack(Val borrowed);

    /** Moves a tensor to the host's memory, once its kernels have ended. Its {@code shape} is an array. */
    Val toHost(Val memory, Val rank, Val shape, Span span);
}
