package org.mg.codegen.ir;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.mg.dsl.shape.Symbol;

/**
 * A block inside an op, such as the body of a loop. The op gives it its sizes and parameters each time that it runs it.
 *
 * @param captured the tensors from outside that the block uses
 */
public record Region(List<Symbol> sizes, List<Tensor> parameters, Block block, List<Tensor> captured) {
    public static Region of(List<Symbol> sizes, List<Tensor> parameters, Block block) {
        Set<Tensor> captured = new LinkedHashSet<>();
        block.ops().forEach(op -> captured.addAll(op.inputs()));
        captured.addAll(block.yields());
        block.ops().forEach(op -> op.results().forEach(captured::remove));
        parameters.forEach(captured::remove);
        return new Region(List.copyOf(sizes), List.copyOf(parameters), block, List.copyOf(captured));
    }

    public Region with(Block changed) {
        return of(sizes, parameters, changed);
    }
}
