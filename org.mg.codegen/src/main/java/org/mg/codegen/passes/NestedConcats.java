package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.util.Each;

/**
 * Writes the parts of a concatenation straight to where the whole is to go.
 *
 * <pre>concat(a, concat(b, c, 1), 0)   =>   three writes into one tensor</pre>
 */
public final class NestedConcats {
    private final BlockIndex index;
    private final List<Op> ops = new ArrayList<>();

    private NestedConcats(Block block) {
        this.index = new BlockIndex(block);
    }

    public static Program run(Program program) {
        return BlockIndex.transform(program, block -> {
            NestedConcats pass = new NestedConcats(block);
            block.ops().forEach(pass::visit);
            return new Block(pass.ops, block.yields());
        });
    }

    private void visit(Op op) {
        List<Op> parts = replaces(op) ? parts(op.operand(1)) : List.of();
        // A lone part is a copy that some pass has asked for.
        if (parts.size() < 2) {
            ops.add(op);
            return;
        }
        Tensor destination = op.operand(0);
        for (Op part : parts) {
            Tensor next = part.equals(parts.getLast()) ? op.result() : new Tensor(destination.shape());
            OpKind update = new OpKind.Update(Each.map(indices(op), outer -> outer.through(indices(part))), false);
            visit(new Op(update, List.of(destination, part.operand(1)), List.of(next), part.span()));
            destination = next;
        }
    }

    /** The updates that fill an empty tensor to make this one, if they do. */
    private List<Op> parts(Tensor whole) {
        List<Op> parts = new ArrayList<>();
        Op op = index.soleSource(whole).orElse(null);
        for (; op != null && replaces(op); op = index.soleSource(op.operand(0)).orElse(null)) {
            parts.add(op);
        }
        Optional<Op> first = parts.isEmpty()
                ? Optional.empty()
                : index.producer(parts.getLast().operand(0));
        return first.filter(source -> source.kind() instanceof OpKind.Empty).isPresent() ? parts.reversed() : List.of();
    }

    private static boolean replaces(Op op) {
        return op.kind() instanceof OpKind.Update update && !update.adds();
    }

    private static List<Index.Affine> indices(Op update) {
        return ((OpKind.Update) update.kind()).indices();
    }
}
