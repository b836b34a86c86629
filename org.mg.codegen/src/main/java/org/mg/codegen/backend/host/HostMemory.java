package org.mg.codegen.backend.host;

import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;

/** Tensors for the CPU's kernels. */
record HostMemory(RuntimeCalls runtime) implements TensorMemory {
    @Override
    public Val allocate(Shape shape, Span span) {
        return runtime.allocate(shape, span);
    }

    @Override
    public void release(Val memory) {
        runtime.release(memory);
    }

    @Override
    public void copy(Val target, Val source, Shape shape) {
        Code code = runtime.code();
        code.call(
                Type.POINTER,
                "memcpy",
                target,
                source,
                code.bytes(runtime.sizes().count(shape)));
    }

    @Override
    public Val constant(Val onHost, Shape shape, Span span) {
        return onHost;
    }

    @Override
    public void read(List<Tensor> tensors, List<Val> memories, Span span, Consumer<List<Val>> reader) {
        reader.accept(memories);
    }

    @Override
    public Val adopt(Val onHost, Shape shape, Span span) {
        return onHost;
    }

    @Override
    public Val borrow(Val onHost, Shape shape, Span span) {
        return onHost;
    }

    @Override
    public void giveBack(Val borrowed) {}

    @Override
    public Val toHost(Val memory, Val rank, Val shape, Span span) {
        return memory;
    }
}
