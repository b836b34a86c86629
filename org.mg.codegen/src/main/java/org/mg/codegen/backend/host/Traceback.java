package org.mg.codegen.backend.host;

import com.google.common.base.Suppliers;
import java.util.function.Supplier;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Unit;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.dsl.program.Counting;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Failure;
import org.mg.dsl.source.Span;

/** Adds to a failure's message the calls and the iterations that led to it, as far as they are in one host routine. */
final class Traceback {
    private final Unit unit;
    private final Code code;
    private final Val context;

    /** A word for each loop around the current op that the source shows, the outermost first. */
    private final Val iterations;

    private int depth;

    /** The lines for those loops and their callers, with their iterations. */
    private Supplier<String> enclosing = () -> "";

    Traceback(Unit unit, Code code, Val context, Block body) {
        this.unit = unit;
        this.code = code;
        this.context = context;
        int deepest = depth(body);
        this.iterations = deepest == 0 ? Val.nullPointer() : code.stack(deepest);
    }

    private static int depth(Block block) {
        int deepest = 0;
        for (Op op : block.ops()) {
            for (Region region : op.kind().regions()) {
                deepest = Math.max(deepest, depth(region.block()) + (op.kind() instanceof OpKind.Repeat ? 1 : 0));
            }
        }
        return deepest;
    }

    /** Emits the code of the op at this place. */
    void at(Span span, Runnable emit) {
        code.failingThrough(
                () -> {
                    String lines = Failure.printable(span.callers().text()) + enclosing.get();
                    if (!lines.isEmpty()) {
                        code.call(Type.VOID, "mgrt_unwind", context, unit.text(lines), code.offset(iterations, depth));
                    }
                },
                emit);
    }

    /** Emits the body of the loop at this place. */
    void inLoop(Span span, OpKind.Repeat loop, SizeCode sizes, Runnable emit) {
        Supplier<String> outer = enclosing;
        int outerDepth = depth;
        String number = loop.counting()
                .map(counting -> number(sizes.of(counting.at(Dim.of(loop.counter())))))
                .orElse("");
        enclosing = Suppliers.memoize(
                () -> Failure.printable(loop.counting().map(Counting::text).orElse(""))
                        + number
                        + Failure.printable(span.callers().text())
                        + outer.get());
        at(span.alone(), emit);
        enclosing = outer;
        depth = outerDepth;
    }

    /** An iteration's number as the message has it: its digits if they are known, or else a hole that a word fills. */
    private String number(Val iteration) {
        if (iteration instanceof Val.Whole known) {
            return Long.toString(known.value());
        }
        code.store(iteration, code.offset(iterations, depth++));
        return String.valueOf(Failure.HOLE);
    }
}
