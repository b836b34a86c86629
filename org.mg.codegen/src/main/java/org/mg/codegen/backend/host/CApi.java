package org.mg.codegen.backend.host;

import java.util.List;
import java.util.stream.Stream;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Routine;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Program;

/** The C functions of a library. Each makes a {@link CheckedCall} in a context of its own. */
record CApi(HostProgram program, Unit unit, CNames names) {
    void emit(List<Program.Export> exports) {
        exports.forEach(this::entry);

        Code error = new Code();
        error.ret(error.call(Type.POINTER, "mgrt_last_failure"));
        unit.add(error.finish(names.error(), Routine.Role.PORTABLE_ENTRY, Type.POINTER, ""));

        Code shutdown = new Code();
        shutdown.call(Type.VOID, "mgrt_shutdown");
        unit.add(shutdown.finish(names.shutdown(), Routine.Role.PORTABLE_ENTRY, Type.VOID, ""));
    }

    private void entry(Program.Export export) {
        String name = names.function(export.function().name());
        new CheckedCall(program, unit).emit(export, name + ".call");

        Code code = new Code();
        List<Val> tensors = CheckedCall.tensorParameters(code, export.function());
        Val context = Statuses.requireMemory(code, code.call(Type.POINTER, "mgrt_enter"));
        Val status = code.call(
                Type.I32,
                name + ".call",
                Stream.concat(Stream.of(context), tensors.stream()).toArray(Val[]::new));
        code.ret(code.call(Type.I32, "mgrt_leave", context, status));
        unit.add(code.finish(
                name,
                Routine.Role.PORTABLE_ENTRY,
                Type.I32,
                "def " + Unit.identifier(export.function().name())));
    }
}
