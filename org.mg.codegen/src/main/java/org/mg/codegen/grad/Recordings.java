package org.mg.codegen.grad;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;

/**
 * A loop that writes tapes computes all that the original loop does, so it can take its place, and the work is done once.
 * That happens only after all gradients are expanded, since a later one may still differentiate the original.
 */
final class Recordings {
    /** @param setUp how many ops just before the recording belong to it */
    private record Recording(Tensor original, int setUp) {}

    /** Both loops are known by their first results. */
    private final Map<Tensor, Recording> recordings = new HashMap<>();

    void add(Tensor recording, int setUp, Tensor original) {
        recordings.put(recording, new Recording(original, setUp));
    }

    Program replaceOriginals(Program program) {
        return recordings.isEmpty()
                ? program
                : program.map(function -> function.with(replaceOriginals(function.body())));
    }

    private Block replaceOriginals(Block block) {
        List<Op> ops = new ArrayList<>();
        for (Op op : block.ops()) {
            Recording recording =
                    op.results().isEmpty() ? null : recordings.get(op.results().getFirst());
            int place = recording == null
                    ? -1
                    : Iterables.indexOf(
                            ops,
                            earlier -> earlier.kind() instanceof OpKind.Loop
                                    && earlier.results().contains(recording.original));
            if (recording == null || place < 0) {
                ops.add(op);
                continue;
            }
            List<Op> setUp = ops.subList(ops.size() - recording.setUp, ops.size());
            List<Op> moved = new ArrayList<>(setUp);
            setUp.clear();
            Op original = ops.remove(place);
            moved.add(op.at(original.span()));
            Streams.forEachPair(
                    op.results().stream(),
                    original.results().stream(),
                    (result, same) ->
                            moved.add(new Op(new OpKind.Respell(), List.of(result), List.of(same), original.span())));
            ops.addAll(place, moved);
        }
        return new Block(ops, block.yields()).mapBodies(this::replaceOriginals);
    }
}
