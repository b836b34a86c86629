package org.mg.codegen.passes.repeats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Program;
import org.mg.codegen.passes.DeadCode;

/**
 * Finds sequences of ops that a long function repeats, as an unrolled training loop does, and turns them into calls of
 * one function, so that the later passes see each once. That function has only the spans of its first use, so listings
 * and profiles do without this pass.
 *
 * <pre>b = a * 2 + w;  c = b * 3 + w   =>   b = f(a, 2, w);  c = f(b, 3, w)</pre>
 */
public final class RepeatSharing {
    /** A smaller function compiles quickly anyway, and keeps all its chances to fuse. */
    private static final int MIN_FUNCTION = 2048;

    private RepeatSharing() {}

    public static Program run(Program program) {
        return program.map(function -> function.size() < MIN_FUNCTION
                ? function
                : DeadCode.remove(function.with(share(function.body(), function.head()))));
    }

    private static Block share(Block block, Func.Head owner) {
        BlockLiterals literals = new BlockLiterals(block);
        Cuts cuts = new Cuts(block, literals);
        Map<OpSequence.Form, List<OpSequence>> alike = new LinkedHashMap<>();
        for (Cuts.Range range : cuts.ranges()) {
            OpSequence.Reader reader = new OpSequence.Reader(literals, cuts, range);
            block.ops().subList(range.from(), range.to()).forEach(reader::add);
            alike.computeIfAbsent(reader.form(), _ -> new ArrayList<>()).add(reader.sequence());
        }
        NavigableMap<Cuts.Range, Op> calls = new TreeMap<>(Comparator.comparingInt(Cuts.Range::from));
        for (List<OpSequence> uses : alike.values()) {
            if (uses.size() > 1 && !uses.getFirst().ops().isEmpty()) {
                SharedFunction shared = SharedFunction.of(owner.name() + "_repeat", owner.element(), uses, literals);
                uses.forEach(use -> calls.put(use.range(), shared.callFor(use)));
            }
        }
        return new Block(replace(block.ops(), calls), block.yields()).mapBodies(body -> share(body, owner));
    }

    private static List<Op> replace(List<Op> ops, NavigableMap<Cuts.Range, Op> calls) {
        List<Op> result = new ArrayList<>();
        int done = 0;
        for (Map.Entry<Cuts.Range, Op> call : calls.entrySet()) {
            Cuts.Range range = call.getKey();
            result.addAll(ops.subList(done, range.from()));
            ops.subList(range.from(), range.to()).stream()
                    .filter(BlockLiterals::isLiteral)
                    .forEach(result::add);
            result.add(call.getValue());
            done = range.to();
        }
        result.addAll(ops.subList(done, ops.size()));
        return result;
    }
}
