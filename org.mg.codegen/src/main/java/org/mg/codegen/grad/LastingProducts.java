package org.mg.codegen.grad;

import static org.mg.dsl.program.ScalarFunction.COS;
import static org.mg.dsl.program.ScalarFunction.EXP;
import static org.mg.dsl.program.ScalarFunction.MUL;
import static org.mg.dsl.program.ScalarFunction.SIGMOID;
import static org.mg.dsl.program.ScalarFunction.SIN;
import static org.mg.dsl.program.ScalarFunction.STRONG_MUL;
import static org.mg.dsl.program.ScalarFunction.TANH;
import static org.mg.dsl.program.ScalarFunction.TANH_SLOPE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.TensorTable;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.util.Each;
import org.mg.dsl.util.Reach;

/**
 * Counts the products whose number at least doubles with each further derivative by the same input. That is a lower bound on
 * the size of a long row of derivatives, by which it can be refused before it is made.
 *
 * <p>Call a tensor <em>endless</em> if it depends on the input through a function such as {@code exp}, whose slope is
 * endless again. Where {@code a} is multiplied by an endless {@code b}, the derivative hands {@code a} on to that function,
 * and so multiplies it by something endless once more. So {@code a} <em>lasts</em>, with all that it is made of,
 * and their adjoints are endless. A lasting product with an endless factor thus stays, and the op that it adds to that
 * factor's adjoint is another such product.
 */
final class LastingProducts {
    /** A function that is missing here only makes the count lower. */
    private static final Set<ScalarFunction> ENDLESS = Set.of(EXP, SIN, COS, TANH, TANH_SLOPE, SIGMOID);

    private final Flow flow;
    private final TensorTable<Boolean> active = new TensorTable<>();
    private final TensorTable<Boolean> endless = new TensorTable<>();
    private final TensorTable<Boolean> lasting = new TensorTable<>();

    private record Node(Op op, int position, List<Tensor> sources) {}

    private LastingProducts(Flow flow) {
        this.flow = flow;
    }

    static long between(Flow flow, Tensor input, Tensor output) {
        LastingProducts products = new LastingProducts(flow);
        List<Node> nodes = products.behind(output, flow.ops().position(input));
        products.active.put(input, true);
        nodes.forEach(products::markEndless);
        nodes.reversed().forEach(products::markLasting);
        return nodes.stream()
                .filter(node -> isProduct(node.op)
                        && products.lasting.has(node.op.result())
                        && products.endless.has(node.op.result()))
                .count();
    }

    /** The oldest first. It does not look into calls, loops and branches. */
    private List<Node> behind(Tensor output, int oldest) {
        List<Node> nodes = new ArrayList<>();
        TensorTable<Boolean> seen = new TensorTable<>();
        Reach.walk(
                List.of(output),
                tensor -> flow.ops().position(tensor) > oldest && seen.put(tensor, true) == null,
                (tensor, visit) -> flow.ops()
                        .producer(tensor)
                        .filter(op -> op.kind() instanceof OpKind.Arithmetic || op.kind() instanceof OpKind.Alias)
                        .ifPresent(op -> {
                            nodes.add(new Node(op, flow.ops().position(tensor), flow.sources(op, tensor)));
                            nodes.getLast().sources.forEach(visit);
                        }));
        nodes.sort(Comparator.comparingInt(Node::position));
        return nodes;
    }

    private void markEndless(Node node) {
        if (Each.any(node.sources, active::has)) {
            active.put(node.op.result(), true);
            if (Each.any(node.sources, endless::has)
                    || (node.op.kind() instanceof OpKind.Elementwise(var function) && ENDLESS.contains(function))) {
                endless.put(node.op.result(), true);
            }
        }
    }

    private void markLasting(Node node) {
        for (int i = 0; i < node.sources.size(); i++) {
            Tensor source = node.sources.get(i);
            boolean meetsEndless = isProduct(node.op) && endless.has(node.op.operand(1 - i));
            if (active.has(source) && (meetsEndless || lasting.has(node.op.result()))) {
                lasting.put(source, true);
            }
        }
    }

    private static boolean isProduct(Op op) {
        return op.kind() instanceof OpKind.Elementwise(var function) && (function == MUL || function == STRONG_MUL);
    }
}
