package org.mg.codegen.backend.host;

import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Gpu;

/** C's {@code main}, for a unit that has a {@link HostProgram#MAIN}. */
public final class ExecutableEntry {
    private static final String ON_CUDA = "mgrt_program.cuda";

    private ExecutableEntry() {}

    public static void addForCpu(Unit unit) {
        add(unit, HostProgram.MAIN);
    }

    public static void addForGpu(Unit unit, Gpu gpu) {
        Code code = new Code();
        code.ret(code.call(
                Type.I32,
                "mgrt_run_on_cuda",
                code.parameter("context", Type.POINTER),
                new Val.Global(HostProgram.MAIN),
                Val.of(gpu.computeCapability())));
        unit.add(code.finish(ON_CUDA, Routine.Role.HOST, Type.I32, ""));
        add(unit, ON_CUDA);
    }

    private static void add(Unit unit, String program) {
        Code code = new Code();
        code.ret(code.call(
                Type.I32,
                "mgrt_main",
                code.parameter("count", Type.I32),
                code.parameter("arguments", Type.POINTER),
                new Val.Global(program)));
        unit.add(code.finish("main", Routine.Role.PORTABLE_ENTRY, Type.I32, ""));
    }
}
