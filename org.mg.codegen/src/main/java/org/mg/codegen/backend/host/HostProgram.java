package org.mg.codegen.backend.host;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.KernelTable;
import org.mg.codegen.backend.loops.Attribution;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.dsl.util.Each;

/** A whole program in the loop IR: its host code, the kernels that that launches, and its entry points. */
public final class HostProgram {
    /** {@code status mgrt_program(context)} runs the top level. No library's name can clash with it. */
    public static final String MAIN = "mgrt_program";

    /** {@code text mgrt_ptx()} gives a GPU program's kernels. It is defined when the program is linked. */
    public static final String PTX = "mgrt_ptx";

    private final Unit unit;
    private final Placement placement;
    private final KernelTable kernels;
    private final Map<Func, String> names = new HashMap<>();

    private HostProgram(Program program, Placement placement, Unit unit, KernelTable.Emitter emitter) {
        this.unit = unit;
        this.placement = placement;
        this.kernels = new KernelTable(unit, emitter);
        program.functions().forEach(this::function);
    }

    /** Adds a program for the CPU to the unit. The C functions of its exports are named after {@code stem}. */
    public static void emit(Program program, String stem, Unit unit, KernelTable.Emitter emitter) {
        HostProgram host = new HostProgram(program, Placement.CPU, unit, emitter);
        if (!program.exports().isEmpty() || program.main().isEmpty()) {
            List<String> defs =
                    Each.map(program.exports(), export -> export.function().name());
            new CApi(host, unit, new CNames(stem, defs)).emit(program.exports());
        }
        program.main().ifPresent(host::topLevel);
    }

    /** Adds the host's side of a program for a GPU. Its exports get no C functions. */
    public static void emit(Program program, Placement placement, Unit unit, KernelTable.Emitter emitter) {
        HostProgram host = new HostProgram(program, placement, unit, emitter);
        program.main().ifPresent(host::topLevel);
    }

    /** Adds a program's exports as {@link CallerEntries}. */
    public static void emitForCallers(Program program, Placement placement, Unit unit, KernelTable.Emitter emitter) {
        CallerEntries.emit(new HostProgram(program, placement, unit, emitter), unit, program.exports());
    }

    private void function(Func function) {
        String unique = unit.uniqueName(function.name());
        String name = unique + ".host";
        unit.attribute(unique, new Attribution(function.head().span()));
        unit.add(new HostFunction(this, function, unit).emit(name));
        names.put(function, name);
    }

    private void topLevel(Func main) {
        Code code = new Code();
        Val context = code.parameter("context", Type.POINTER);
        SaveChecks.emit(main, unit, code, context);
        if (placement == Placement.CPU) {
            call(code, context, main, List.of(), List.of());
        } else {
            DeviceCalls device = new DeviceCalls(unit, code, context);
            device.loadModule(code.call(Type.POINTER, PTX));
            call(code, context, main, List.of(), List.of());
            device.synchronize();
        }
        code.ret(Statuses.OK);
        unit.add(code.finish(MAIN, Routine.Role.ENTRY, Type.I32, "the top level"));
    }

    Placement placement() {
        return placement;
    }

    KernelTable kernels() {
        return kernels;
    }

    /** Gives the array of the callee's results and result sizes. */
    Val call(Code code, Val context, Func callee, List<Val> sizes, List<Val> tensors) {
        Val results = code.stack(
                (long) callee.body().yields().size() + callee.sizeResults().size());
        Val[] arguments = Stream.of(List.of(context), sizes, tensors, List.of(results))
                .flatMap(List::stream)
                .toArray(Val[]::new);
        Statuses.propagate(code, code.call(Type.I32, requireNonNull(names.get(callee)), arguments));
        return results;
    }
}
