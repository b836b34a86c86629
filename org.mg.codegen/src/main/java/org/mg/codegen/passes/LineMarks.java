package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.dsl.source.SourceFile;

/** For a profile: tells the runtime each time that the work moves on to another line of the main file. */
public final class LineMarks {
    private LineMarks() {}

    public static Program run(Program program, SourceFile main) {
        return program.map(function -> function.with(mark(function.body(), main)));
    }

    /** Time in an imported def stays with the line that called it. */
    private static Block mark(Block block, SourceFile main) {
        List<Op> ops = new ArrayList<>();
        int current = 0;
        for (Op op : block.ops()) {
            boolean takesTime = !(op.kind() instanceof OpKind.Alias || op.kind() instanceof OpKind.Given);
            if (takesTime && op.span().file().equals(main) && op.span().line() != current) {
                current = op.span().line();
                ops.add(new Op(new OpKind.EnterLine(current), List.of(), List.of(), op.span()));
            }
            ops.add(op.mapBodies(body -> mark(body, main)));
            current = op.kind() instanceof OpKind.Call || op.kind() instanceof OpKind.Control ? 0 : current;
        }
        return new Block(ops, block.yields());
    }
}
