package org.mg.codegen.host;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.codegen.kernel.KernelTable;
import org.mg.codegen.loops.Attribution;
import org.mg.codegen.loops.Code;
import org.mg.codegen.loops.Routine;
import org.mg.codegen.loops.Statuses;
import org.mg.codegen.loops.Type;
import org.mg.codegen.loops.Unit;
import org.mg.codegen.loops.Val;

/** A whole program in the loop IR: its host code, the kernels that that launches, and its entry points. */
public final class HostProgram {
    /** {@code status mgrt_program(context)} runs the top level. No library's name can clash with it. */
    public static final String MAIN = "mgrt_program";

    private final KernelTable kernels;
    private final Map<Func, String> names = new HashMap<>();

    private HostProgram(KernelTable kernels) {
        this.kernels = kernels;
    }

    /** Adds the program to the unit. The C functions of its exports are named after {@code stem}. */
    public static void emit(Program program, String stem, Unit unit, KernelTable.Emitter emitter) {
        HostProgram host = new HostProgram(new KernelTable(unit, emitter));
        for (Func function : program.functions()) {
            String unique = unit.uniqueName(function.name());
            String name = unique + ".host";
            unit.attribute(unique, new Attribution(function.head().span()));
            unit.add(new HostFunction(host, function, unit).emit(name));
            host.names.put(function, name);
        }
        if (!program.exports().isEmpty() || program.main().isEmpty()) {
            new CApi(host, unit, new CNames(stem)).emit(program.exports());
        }
        program.main().ifPresent(main -> {
            Code code = new Code();
            host.call(code, code.parameter("context", Type.POINTER), main, List.of(), List.of());
            code.ret(Statuses.OK);
            unit.add(code.finish(MAIN, Routine.Role.ENTRY, Type.I32, "the top level"));
        });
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
