package org.mg.codegen.ir;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mg.dsl.shape.Symbol;

/** A block inside an op, such as the body of a loop. The op gives it its sizes and parameters each time that it runs it. */
public final class Region {
    private final List<Symbol> sizes;
    private final List<Tensor> parameters;
    private final Block block;

    /** Worked out on first use, since most passes copy a region without asking. */
    private @Nullable List<Tensor> captured;

    private Region(List<Symbol> sizes, List<Tensor> parameters, Block block) {
        this.sizes = List.copyOf(sizes);
        this.parameters = List.copyOf(parameters);
        this.block = block;
    }

    public static Region of(List<Symbol> sizes, List<Tensor> parameters, Block block) {
        return new Region(sizes, parameters, block);
    }

    public List<Symbol> sizes() {
        return sizes;
    }

    public List<Tensor> parameters() {
        return parameters;
    }

    public Block block() {
        return block;
    }

    /** The tensors from outside that the block uses. */
    public List<Tensor> captured() {
        if (captured == null) {
            Set<Tensor> used = new LinkedHashSet<>();
            block.ops().forEach(op -> used.addAll(op.inputs()));
            used.addAll(block.yields());
            block.ops().forEach(op -> op.results().forEach(used::remove));
            parameters.forEach(used::remove);
            captured = List.copyOf(used);
        }
        return captured;
    }

    public Region with(Block changed) {
        return of(sizes, parameters, changed);
    }
}
