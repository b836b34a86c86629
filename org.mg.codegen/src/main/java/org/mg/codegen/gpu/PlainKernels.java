package org.mg.codegen.gpu;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.mg.codegen.kernel.Frame;
import org.mg.codegen.kernel.KernelForm;
import org.mg.codegen.kernel.KernelTable;
import org.mg.codegen.kernel.Nest;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Routine;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Unit;
import org.mg.codegen.loops.Val;
import org.mg.codegen.math.MathLibrary;

/** GPU kernels with one thread for each point of the parallel loops, which runs the reductions in order. */
public record PlainKernels(Unit unit, MathLibrary math) implements KernelTable.Emitter {
    @Override
    public void emit(String name, KernelForm form, String comment) {
        checkArgument(form.stages().size() == 1, "rows are not fused for the GPU");
        Code code = new Code();
        List<Val> arguments = IntStream.range(0, form.parameters().size())
                .mapToObj(i -> code.parameter("arg" + i, form.parameters().get(i)))
                .toList();
        Val blockSize = special(code, "ntid");
        Val thread = code.add(code.mul(special(code, "ctaid"), blockSize), special(code, "tid"));
        Val threads = code.mul(special(code, "nctaid"), blockSize);
        share(new Frame(code, math, arguments, Val.nullPointer()), form.stages().getFirst(), thread, threads);
        unit.add(code.finish(name, Routine.Role.GPU_KERNEL, Type.VOID, comment));
    }

    private static Val special(Code code, String register) {
        return code.toInteger(code.call(Type.I32, "llvm.nvvm.read.ptx.sreg." + register + ".x"));
    }

    /** One thread's part of the work. It strides by the size of the grid, so any grid covers any tensor. */
    public static void share(Frame frame, Nest nest, Val thread, Val threads) {
        Code code = frame.code();
        code.loop(thread, frame.count(nest.extents().subList(0, nest.parallel())), threads, position -> {
            List<Val> point = new ArrayList<>(Collections.nCopies(nest.depth(), Val.of(0)));
            Val rest = position;
            for (int loop = nest.parallel() - 1; loop >= 0; loop--) {
                Val extent = frame.size(nest.extents().get(loop));
                point.set(loop, loop == 0 ? rest : code.rem(rest, extent));
                rest = loop == 0 ? rest : code.div(rest, extent);
            }
            if (nest.reduces() && nest.output().lookup().isEmpty()) {
                Code.Cell total = code.cell(frame.start(nest, point));
                reductions(frame, nest, point, nest.parallel(), at -> total.set(value(frame, nest, at, total::get)));
                code.store(total.get(), frame.pointer(nest.output(), point));
            } else {
                reductions(
                        frame,
                        nest,
                        point,
                        nest.parallel(),
                        at -> code.store(
                                value(frame, nest, at, () -> frame.start(nest, at)), frame.pointer(nest.output(), at)));
            }
        });
    }

    private static Val value(Frame frame, Nest nest, List<Val> point, Supplier<Val> accumulator) {
        return frame.evaluate(nest.payload(), input -> frame.scalar(input, point), accumulator);
    }

    private static void reductions(Frame frame, Nest nest, List<Val> point, int loop, Consumer<List<Val>> body) {
        if (loop == nest.depth()) {
            body.accept(point);
        } else {
            frame.code()
                    .loop(
                            frame.size(nest.extents().get(loop)),
                            counter -> reductions(frame, nest, Frame.with(point, loop, counter), loop + 1, body));
        }
    }
}
