package org.mg.codegen.backend.host;

import java.util.List;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.program.Parameter;
import org.mg.dsl.shape.Dim;

/** C's {@code main}, for a unit that has a {@link HostProgram#MAIN}. */
public final class ExecutableEntry {
    private static final String ON_CUDA = "mgrt_program.cuda";

    private ExecutableEntry() {}

    public static void addForCpu(Unit unit, List<Parameter> parameters) {
        add(unit, HostProgram.MAIN, parameters);
    }

    public static void addForGpu(Unit unit, List<Parameter> parameters, Gpu gpu) {
        Code code = new Code();
        code.ret(code.call(
                Type.I32,
                "mgrt_run_on_cuda",
                code.parameter("context", Type.POINTER),
                new Val.Global(HostProgram.MAIN),
                Val.of(gpu.computeCapability())));
        unit.add(code.finish(ON_CUDA, Routine.Role.HOST, Type.I32, ""));
        add(unit, ON_CUDA, parameters);
    }

    /** A string parameter has been settled by now. The others are listed as {@code mgrt_parameter}s. */
    private static void add(Unit unit, String program, List<Parameter> all) {
        Code code = new Code();
        List<Parameter> parameters = all.stream()
                .filter(parameter -> parameter.kind() != Parameter.Kind.TEXT)
                .toList();
        Val table = code.array(parameters.stream()
                .flatMap(parameter -> Stream.of(
                        unit.text(parameter.name()),
                        unit.text(parameter.kind().description()),
                        Val.of(parameter.kind() == Parameter.Kind.REAL ? 0 : 1),
                        Val.real(parameter.kind() == Parameter.Kind.COUNT ? 0 : (double) -Dim.MAX)))
                .toList());
        code.ret(code.call(
                Type.I32,
                "mgrt_main",
                code.parameter("count", Type.I32),
                code.parameter("arguments", Type.POINTER),
                new Val.Global(program),
                table,
                Val.of(parameters.size()),
                unit.text(Parameter.list(parameters))));
        unit.add(code.finish("main", Routine.Role.PORTABLE_ENTRY, Type.I32, ""));
    }
}
