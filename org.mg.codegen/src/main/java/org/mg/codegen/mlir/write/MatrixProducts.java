package org.mg.codegen.mlir.write;

import java.util.List;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.util.Each;

/**
 * Spells a static {@code contract} with the {@code mg} dialect's core operations, which multiply only matrices.
 *
 * <pre>contract(a, b)   =>   reshape(matmul(reshape(permute(a)), reshape(permute(b))))</pre>
 */
public final class MatrixProducts extends Rewriter {
    private MatrixProducts(Builder out) {
        super(out);
    }

    public static Program run(Program program) {
        return program.rewrite(MatrixProducts::new);
    }

    @Override
    protected void rewrite(Op op) {
        if (op.kind() instanceof OpKind.Contract(var inputs, var output, boolean strongZero)
                && inputs.size() == 2
                && op.operands().stream().allMatch(operand -> operand.shape().isStatic())) {
            List<Integer> left = inputs.get(0);
            List<Integer> right = inputs.get(1);
            List<Integer> summed =
                    left.stream().filter(right::contains).sorted().toList();
            List<Integer> rows =
                    left.stream().filter(label -> !summed.contains(label)).toList();
            List<Integer> columns =
                    right.stream().filter(label -> !summed.contains(label)).toList();
            if (output.equals(Each.concat(rows, columns))) {
                List<Tensor> factors = tensors(op.operands());
                Tensor a = matrix(factors.get(0), left, rows, summed);
                Tensor b = matrix(factors.get(1), right, summed, columns);
                Tensor product = out.contract(List.of(a, b), OpKind.Contract.matrixProduct(strongZero));
                bind(op.results(), List.of(out.reshape(product, op.result().shape())));
                return;
            }
        }
        super.rewrite(op);
    }

    private Tensor matrix(Tensor tensor, List<Integer> labels, List<Integer> rows, List<Integer> columns) {
        List<Integer> order = Each.concat(rows, columns);
        Shape shape = tensor.shape().select(Each.map(order, labels::indexOf));
        Tensor ordered = order.equals(labels)
                ? tensor
                : out.view(tensor, Index.Affine.along(Each.map(labels, order::indexOf)), shape);
        Shape leading = new Shape(shape.dims().subList(0, rows.size()));
        return out.reshape(
                ordered, Shape.of(leading.count(), shape.drop(rows.size()).count()));
    }
}
