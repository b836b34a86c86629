package org.mg.codegen.mlir.write;

import com.google.common.collect.Sets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.mlir.read.Agreement;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Finds the checks, casts and constants that need no line of MLIR, because the operation that uses them implies them.
 */
final class Implied {
    private final Map<Tensor, Tensor> uncast = new HashMap<>();
    private final Map<Tensor, Double> numbers = new HashMap<>();
    private final Set<Op> checks = Sets.newIdentityHashSet();

    Implied(Block block) {
        for (int i = 0; i < block.ops().size(); i++) {
            Op op = block.ops().get(i);
            switch (op.kind()) {
                case OpKind.Respell _
                when onlyRefines(op.operand(0).shape(), op.result().shape()) -> uncast.put(op.result(), op.operand(0));
                case OpKind.Fill(double value) when op.result().rank() == 0 -> numbers.put(op.result(), value);
                case OpKind.Elementwise _, OpKind.Contract _ ->
                    cover(block.ops().subList(0, i), checksOf(op));
                default -> {}
            }
        }
    }

    /** A cast that hides a size, or shows it to be 1, changes what stretches. */
    private static boolean onlyRefines(Shape from, Shape to) {
        return from.axes().stream()
                .allMatch(axis -> from.dim(axis).equals(to.dim(axis))
                        || (!from.dim(axis).isStatic() && !to.dim(axis).is(1)));
    }

    private List<OpKind.Check> checksOf(Op op) {
        List<Shape> shapes = Each.map(operands(op), Tensor::shape);
        Agreement agreement = new Agreement(TensorWriter.checkingName(op.kind()), op.span());
        if (op.kind() instanceof OpKind.Contract contract) {
            agreement.contraction(contract.inputs(), shapes);
        } else {
            agreement.elementwise(shapes);
        }
        return agreement.checks();
    }

    /** Only the checks just before the op, so that failures keep their order. */
    private void cover(List<Op> before, List<OpKind.Check> made) {
        for (Op op : made.isEmpty() ? List.<Op>of() : before.reversed()) {
            if (op.kind() instanceof OpKind.Check check && Each.any(made, other -> isSame(check, other))) {
                checks.add(op);
            } else if (!(op.kind() instanceof OpKind.Respell || op.kind() instanceof OpKind.Fill)) {
                return;
            }
        }
    }

    private static boolean isSame(OpKind.Check a, OpKind.Check b) {
        return a.condition().equals(b.condition())
                && a.failure().headline().equals(b.failure().headline());
    }

    boolean covers(Op check) {
        return checks.contains(check);
    }

    /** Of an op that checks its operands itself. */
    List<Tensor> operands(Op op) {
        return Each.map(op.operands(), operand -> uncast.getOrDefault(operand, operand));
    }

    OptionalDouble number(Tensor tensor) {
        Double value = numbers.get(tensor);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
