package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.codegen.backend.host.DeviceCalls;
import org.mg.codegen.backend.host.DeviceCalls.Extents;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.IndexBits;
import org.mg.codegen.backend.kernel.KernelAbi;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.KernelTable;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.program.LimitException;

/**
 * Writes kernels for the GPU, and for each its launcher on the host: {@code status name(context, arguments)}, with the
 * arguments in an array of words, whose pointers are addresses on the device.
 */
public final class GpuKernels implements KernelTable.Emitter {
    private static final String TOO_LARGE = "the tensors here are too large for 32-bit indices, which stop at "
            + Indices.NARROW_LIMIT + "; leave out --index-bits 32";

    private final Unit host;
    private final Cpu hostCpu;
    private final Unit device;
    private final Arithmetic arithmetic;
    private final KernelAbi abi;
    private final Optional<IndexBits> indexBits;
    private final MathLibrary math;

    public GpuKernels(
            Unit host, Cpu hostCpu, Unit device, Arithmetic arithmetic, KernelAbi abi, Optional<IndexBits> indexBits) {
        this.host = host;
        this.hostCpu = hostCpu;
        this.device = device;
        this.arithmetic = arithmetic;
        this.abi = abi;
        this.indexBits = indexBits;
        this.math = new MathLibrary(device, arithmetic.gpu());
    }

    @Override
    public Cpu host() {
        return hostCpu;
    }

    @Override
    public Optional<KernelAbi> abi() {
        return Optional.of(abi);
    }

    @Override
    public void emit(String name, KernelTable.Use use) {
        KernelForm form = use.launch().form();
        GridSchedule schedule = GridSchedule.of(form, arithmetic);
        Indices indices = Indices.of(form, schedule, indexBits);
        if (indices.atRisk().stream().anyMatch(bound -> bound.fixed().isPresent())) {
            throw new LimitException(use.span(), TOO_LARGE);
        }
        LaunchComment header = new LaunchComment(use, abi, indices, schedule.workspace());
        List<GridKernel> passes = schedule.passes();
        for (int i = 0; i < passes.size(); i++) {
            String kernel = kernelName(name, i);
            device.attribute(kernel, host.attribution(name).orElseThrow());
            device.add(kernel(form, schedule, indices, passes.get(i))
                    .finish(kernel, Routine.Role.GPU_KERNEL, Type.VOID, header.of(kernel, passes.get(i))));
        }
        host.add(launcher(name, use, schedule, indices).finish(name, Routine.Role.KERNEL, Type.I32, use.comment()));
    }

    private static String kernelName(String name, int pass) {
        return pass == 0 ? name : name + "_pass" + (pass + 1);
    }

    private Code kernel(KernelForm form, GridSchedule schedule, Indices indices, GridKernel pass) {
        Code code = new Code(form.element());
        List<Val> arguments = IntStream.range(0, form.parameters().size())
                .mapToObj(i -> code.parameter("p" + i, indices.ofParameter(form, i)))
                .toList();
        Val workspace = schedule.workspace().is(0) ? Val.nullPointer() : code.parameter("workspace", Type.POINTER);
        pass.body().accept(Threads.of(new Frame(code, math, arguments, workspace), indices.type(), pass));
        return code;
    }

    private Code launcher(String name, KernelTable.Use use, GridSchedule schedule, Indices indices) {
        KernelForm form = use.launch().form();
        Code code = new Code(form.element());
        DeviceCalls calls = new DeviceCalls(host, code, code.parameter("context", Type.POINTER));
        List<Val> arguments = code.unpack(code.parameter("arguments", Type.POINTER), form.parameters());
        Frame frame = new Frame(code, math, arguments, Val.nullPointer());
        indices.atRisk().stream()
                .map(bound -> code.lt(Val.of(Indices.NARROW_LIMIT), bound.in(frame)))
                .reduce(code::or)
                .ifPresent(overflows -> code.when(overflows, () -> calls.fail(use.span() + ": " + TOO_LARGE)));

        List<Val> parameters = new ArrayList<>();
        IntStream.range(0, arguments.size())
                .forEach(i -> parameters.add(code.resize(arguments.get(i), indices.ofParameter(form, i))));
        if (schedule.workspace().is(0)) {
            launch(name, schedule.passes(), frame, calls, parameters);
        } else {
            Val words = schedule.workspace().in(frame);
            Val isNeeded = code.lt(Val.of(0), words);
            Code.Cell workspace = code.cell(Val.nullPointer());
            code.when(
                    isNeeded,
                    () -> workspace.set(calls.allocate(words, use.span().toString())));
            parameters.add(workspace.get());
            launch(name, schedule.passes(), frame, calls, parameters);
            code.when(isNeeded, () -> calls.release(workspace.get()));
        }
        code.ret(Statuses.OK);
        return code;
    }

    private static void launch(
            String name, List<GridKernel> passes, Frame frame, DeviceCalls calls, List<Val> parameters) {
        for (int i = 0; i < passes.size(); i++) {
            String kernel = kernelName(name, i);
            Val blocks = passes.get(i).blocks().in(frame);
            Extents block = Extents.of(Val.of(passes.get(i).threads()));
            frame.code()
                    .when(
                            frame.code().lt(Val.of(0), blocks),
                            () -> calls.launch(kernel, Extents.of(blocks), block, parameters));
        }
    }
}
