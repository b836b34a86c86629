package org.mg.codegen.backend.host;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.mg.codegen.backend.host.DeviceCalls.Direction;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Tensors on the GPU. They cross to the host only to be printed, saved or checked. */
record DeviceMemory(RuntimeCalls runtime, DeviceCalls device) implements TensorMemory {
    DeviceMemory(RuntimeCalls runtime) {
        this(runtime, new DeviceCalls(runtime.unit(), runtime.code(), runtime.context()));
    }

    @Override
    public Val allocate(Shape shape, Span span) {
        return device.allocate(Each.map(shape.dims(), runtime.sizes()::of), span.toString());
    }

    @Override
    public void release(Val memory) {
        device.release(memory);
    }

    @Override
    public void copy(Val target, Val source, Shape shape) {
        device.copy(target, source, runtime.sizes().count(shape), Direction.WITHIN_DEVICE);
    }

    @Override
    public Val constant(Val onHost, Shape shape, Span span) {
        return Statuses.requireMemory(
                runtime.code(),
                runtime.code()
                        .call(
                                Type.POINTER,
                                "mgrt_constant",
                                runtime.context(),
                                onHost,
                                runtime.type(),
                                runtime.sizes().count(shape),
                                runtime.site(span)));
    }

    @Override
    public void read(List<Tensor> tensors, List<Val> memories, Span span, Consumer<List<Val>> reader) {
        List<Val> copies = new ArrayList<>();
        for (int i = 0; i < tensors.size(); i++) {
            Shape shape = tensors.get(i).shape();
            copies.add(runtime.allocate(shape, span));
            device.copy(copies.getLast(), memories.get(i), runtime.sizes().count(shape), Direction.TO_HOST);
        }
        reader.accept(copies);
        copies.forEach(runtime::release);
    }

    @Override
    public Val adopt(Val onHost, Shape shape, Span span) {
        Val memory = borrow(onHost, shape, span);
        runtime.release(onHost);
        return memory;
    }

    @Override
    public Val borrow(Val onHost, Shape shape, Span span) {
        Val memory = allocate(shape, span);
        device.copy(memory, onHost, runtime.sizes().count(shape), Direction.TO_DEVICE);
        return memory;
    }

    @Override
    public void giveBack(Val borrowed) {
        release(borrowed);
    }

    @Override
    public Val toHost(Val memory, Val rank, Val shape, Span span) {
        return Statuses.requireMemory(
                runtime.code(),
                runtime.code()
                        .call(
                                Type.POINTER,
                                "mgrt_to_host",
                                runtime.context(),
                                memory,
                                runtime.type(),
                                rank,
                                shape,
                                runtime.site(span)));
    }
}
