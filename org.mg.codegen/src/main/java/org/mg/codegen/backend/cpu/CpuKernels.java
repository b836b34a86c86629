package org.mg.codegen.backend.cpu;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.KernelTable;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.backend.math.MathLibrary;
import org.mg.codegen.machine.Cpu;
import org.mg.dsl.shape.ElementType;
import org.mg.dsl.util.Each;

/**
 * Writes kernels for the CPU. Each is {@code status kernel(context, arguments)}, with its arguments in an array of
 * words, and hands its pieces to the runtime's threads unless it has only one.
 */
public final class CpuKernels implements KernelTable.Emitter {
    private static final long MAX_STACK_SCRATCH = 2048;

    private final Unit unit;
    private final Cpu cpu;
    private final boolean strictFp;
    private final Tuning tuning;
    private final MathLibrary math;

    public CpuKernels(Unit unit, Cpu cpu, boolean strictFp, Tuning tuning) {
        this.tuning = tuning;
        this.unit = unit;
        this.cpu = cpu;
        this.strictFp = strictFp;
        this.math = new MathLibrary(unit, cpu);
    }

    @Override
    public Cpu host() {
        return cpu;
    }

    @Override
    public void emit(String name, KernelTable.Use use) {
        KernelForm form = use.launch().form();
        Code code = new Code(form.element());
        Val context = code.parameter("context", Type.POINTER);
        Val packed = code.parameter("arguments", Type.POINTER);
        Frame frame = new Frame(code, math, code.unpack(packed, form.parameters()), Val.nullPointer());
        Optional<Contraction> product =
                form.stages().size() == 1 ? Contraction.match(form.stages().getFirst()) : Optional.empty();
        Optional<Schedule> small = product.flatMap(found -> SmallProductSchedule.match(found, kernels(found, form)));
        if (product.isPresent() && small.isEmpty()) {
            Statuses.require(
                    code,
                    "mgrt_contract",
                    context,
                    RuntimeProduct.of(product.get(), kernels(product.get(), form), frame)
                            .emit(code));
        } else {
            run(name, small.orElseGet(() -> schedule(form)), frame, context);
        }
        code.ret(Statuses.OK);
        unit.add(code.finish(
                name, use.isInlined() ? Routine.Role.INLINED : Routine.Role.KERNEL, Type.I32, use.comment()));
    }

    private ProductKernels kernels(Contraction contraction, KernelForm form) {
        return new ProductKernels(
                unit,
                form.element(),
                cpu,
                contraction.product().mayFuse(strictFp),
                contraction.product().hasStrongZero(),
                tuning);
    }

    private void run(String name, Schedule schedule, Frame frame, Val context) {
        Code code = frame.code();
        List<Val> plan = schedule.plan(frame);
        Val pieces = schedule.pieces(frame, plan);
        Val scratch = schedule.scratch(frame, plan);
        if (pieces.is(1) && scratch instanceof Val.Whole(long elements, Type _) && elements <= MAX_STACK_SCRATCH) {
            schedule.run(
                    new Frame(
                            code,
                            math,
                            frame.arguments(),
                            elements == 0 ? Val.nullPointer() : code.stackElements(elements)),
                    plan,
                    Val.of(0));
        } else if (!pieces.is(0)) {
            List<Val> passed = Each.concat(frame.arguments(), plan);
            String task = task(name + ".task", code.element(), schedule, passed, plan.size());
            Statuses.require(
                    code,
                    "mgrt_parallel",
                    context,
                    new Val.Global(task),
                    code.array(passed),
                    pieces,
                    schedule.work(frame),
                    code.bytes(scratch));
        }
        schedule.finish(frame, plan);
    }

    private Schedule schedule(KernelForm form) {
        Nest nest = form.stages().getFirst();
        if (form.stages().size() > 1 || nest.depth() == 0) {
            return new RowSchedule(form, cpu, strictFp, tuning);
        }
        return new TiledSchedule(nest, VectorPlan.of(nest, 0, cpu.lanes(form.element()), strictFp, tuning));
    }

    /** @param passed the kernel's arguments, and then the plan. Its constants stay constants. */
    private String task(String name, ElementType element, Schedule schedule, List<Val> passed, int planned) {
        Code code = new Code(element);
        Val packed = code.parameter("arguments", Type.POINTER);
        Val begin = code.parameter("begin", Type.I64);
        Val end = code.parameter("end", Type.I64);
        Val scratch = code.parameter("scratch", Type.POINTER);
        List<Val> all = IntStream.range(0, passed.size())
                .mapToObj(i -> passed.get(i) instanceof Val.Register register
                        ? code.load(register.type(), code.offset(packed, i))
                        : passed.get(i))
                .toList();
        Frame frame = new Frame(code, math, all.subList(0, all.size() - planned), scratch);
        code.loop(
                begin,
                end,
                Val.of(1),
                piece -> schedule.run(frame, all.subList(all.size() - planned, all.size()), piece));
        unit.add(code.finish(name, Routine.Role.HELPER, Type.VOID, ""));
        return name;
    }
}
