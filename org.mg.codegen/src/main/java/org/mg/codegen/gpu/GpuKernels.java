package org.mg.codegen.gpu;

import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.Options;
import org.mg.codegen.host.DeviceCalls;
import org.mg.codegen.host.DeviceCalls.Extents;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.KernelForm;
import org.mg.codegen.kernel.KernelTable;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Routine;
import org.mg.codegen.loops.Statuses;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Unit;
import org.mg.codegen.loops.Val;
import org.mg.codegen.math.MathLibrary;

/**
 * Writes kernels for the GPU, and for each its launcher on the host: {@code status name(context, arguments)}, with the
 * arguments in an array of words, whose pointers are addresses on the device.
 */
public final class GpuKernels implements KernelTable.Emitter {
    private static final long BLOCK_THREADS = 128;
    private static final long MAX_BLOCKS = 1 << 16;

    private final Unit host;
    private final PlainKernels plain;

    public GpuKernels(Unit host, Unit device, Options options) {
        this.host = host;
        this.plain = new PlainKernels(device, new MathLibrary(device, options.gpu()));
    }

    @Override
    public void emit(String name, KernelForm form, String comment) {
        host.attribution(name).ifPresent(source -> plain.unit().attribute(name, source));
        plain.emit(name, form, comment);

        Code code = new Code();
        DeviceCalls calls = new DeviceCalls(host, code, code.parameter("context", Type.POINTER));
        Val packed = code.parameter("arguments", Type.POINTER);
        List<Val> arguments = IntStream.range(0, form.parameters().size())
                .mapToObj(i -> code.load(form.parameters().get(i), code.offset(packed, i)))
                .toList();
        Nest nest = form.stages().getFirst();
        Val points = new Frame(code, plain.math(), arguments, Val.nullPointer())
                .count(nest.extents().subList(0, nest.parallel()));
        code.when(code.lt(Val.of(0), points), () -> {
            Val blocks = code.min(code.divideUp(points, Val.of(BLOCK_THREADS)), Val.of(MAX_BLOCKS));
            calls.launch(name, Extents.of(blocks), Extents.of(code.min(points, Val.of(BLOCK_THREADS))), arguments);
        });
        code.ret(Statuses.OK);
        host.add(code.finish(name, Routine.Role.KERNEL, Type.I32, comment));
    }
}
