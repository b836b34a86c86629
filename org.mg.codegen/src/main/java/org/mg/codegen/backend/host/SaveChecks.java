package org.mg.codegen.backend.host;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Statuses;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.dsl.program.Printed;
import org.mg.dsl.program.Template;
import org.mg.dsl.source.Span;

/** Starts a program by checking each file that it saves outside any branch, so that no work is done for a result that cannot be kept. */
final class SaveChecks {
    private final Map<String, Span> firstSaves = new LinkedHashMap<>();
    private final Set<Func> visited = new HashSet<>();

    private SaveChecks() {}

    static void emit(Func main, Unit unit, Code code, Val context) {
        SaveChecks checks = new SaveChecks();
        checks.collect(main.body());
        checks.firstSaves.forEach((path, span) ->
                Statuses.require(code, "mgrt_check_save", context, unit.text(path), unit.text(span.toString())));
    }

    private void collect(Block block) {
        for (Op op : block.ops()) {
            switch (op.kind()) {
                case OpKind.Save(Printed _, Template path) ->
                    path.plain().ifPresent(fixed -> firstSaves.putIfAbsent(fixed, op.span()));
                case OpKind.If _ -> {}
                case OpKind.Loop loop
                when loop.count().isStatic() && loop.count().value() <= 0 -> {}
                case OpKind.Control control -> control.regions().forEach(region -> collect(region.block()));
                case OpKind.Call call
                when visited.add(call.callee()) -> collect(call.callee().body());
                case OpKind.Call _,
                        OpKind.Apply _,
                        OpKind.Effect _,
                        OpKind.Arithmetic _,
                        OpKind.Alias _,
                        OpKind.Given _,
                        OpKind.Empty _,
                        Kernel _ -> {}
            }
        }
    }
}
