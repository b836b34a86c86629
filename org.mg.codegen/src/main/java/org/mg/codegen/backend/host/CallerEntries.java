package org.mg.codegen.backend.host;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Program;
import org.mg.dsl.shape.Shape;

/**
 * The functions through which Java and Python call defs: {@code status def(context, mg_tensor tensors[], void *data...)}. The
 * arguments' data comes apart from their tensors, because a Java array has an address only as a parameter.
 */
public final class CallerEntries {
    /** An {@code mg_tensor} is its data's address, its rank and then its shape. */
    public static final int TENSOR_WORDS = 2 + Shape.MAX_RANK;

    /** The JVM cannot pass many more. Later arguments have their data in their tensors. */
    public static final int MAX_DATA_PARAMETERS = 64;

    /** {@code status mgrt_load_kernels(context)} comes before the first call on a device. */
    public static final String LOAD_KERNELS = "mgrt_load_kernels";

    private CallerEntries() {}

    /** By the def's place among the exports. */
    public static String function(int index) {
        return "mgrt_def_" + index;
    }

    static void emit(HostProgram program, Unit unit, List<Program.Export> exports) {
        for (int i = 0; i < exports.size(); i++) {
            String checked = function(i) + ".call";
            new CheckedCall(program, unit).emit(exports.get(i), checked);
            unit.add(entry(function(i), exports.get(i).function(), checked));
        }
        if (program.placement() != Placement.CPU) {
            Code code = new Code();
            new DeviceCalls(unit, code, code.parameter("context", Type.POINTER))
                    .loadModule(code.call(Type.POINTER, HostProgram.PTX));
            code.ret(Statuses.OK);
            unit.add(code.finish(LOAD_KERNELS, Routine.Role.ENTRY, Type.I32, ""));
        }
    }

    private static Routine entry(String name, Func def, String checked) {
        Code code = new Code();
        List<Val> arguments = new ArrayList<>(List.of(code.parameter("context", Type.POINTER)));
        Val tensors = code.parameter("tensors", Type.POINTER);
        for (int i = 0; i < CheckedCall.tensorCount(def); i++) {
            arguments.add(code.offset(tensors, (long) i * TENSOR_WORDS));
            if (i < Math.min(def.parameters().size(), MAX_DATA_PARAMETERS)) {
                code.store(code.parameter("data" + i, Type.POINTER), arguments.getLast());
            }
        }
        code.ret(code.call(Type.I32, checked, arguments.toArray(Val[]::new)));
        return code.finish(name, Routine.Role.ENTRY, Type.I32, "def " + Unit.identifier(def.name()));
    }
}
