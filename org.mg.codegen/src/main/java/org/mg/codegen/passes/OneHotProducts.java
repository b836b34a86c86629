package org.mg.codegen.passes;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.codegen.ir.ViewPatterns;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.util.Each;

/**
 * A product with a {@code one_hot} matrix picks rows, or adds rows up, so it becomes a gather or a scatter. Unless it has
 * a strong zero, an infinity or a NaN in the other factor would spread through the zeros, so the product stays for that case.
 */
public final class OneHotProducts extends Rewriter {
    /** With fewer classes the product is as quick. */
    private static final double MIN_CLASSES = 16;

    /** A scatter adds term by term, so it takes at least so many rows at a time, and its sums are then added up. */
    private static final long ROWS_PER_BLOCK = 1024;

    private static final long ROWS_PER_CLASS = 32;

    /** @param labels of the rows' axes, and last of the classes */
    private record OneHot(Tensor indices, Shape shape, List<Integer> labels) {
        int classLabel() {
            return labels.getLast();
        }

        List<Integer> rowLabels() {
            return labels.subList(0, labels.size() - 1);
        }

        Dim classes() {
            return shape.dims().getLast();
        }
    }

    private record Checked(Tensor indices, Dim classes) {}

    private Set<Checked> checked = new HashSet<>();

    private OneHotProducts(Builder out) {
        super(out);
    }

    public static Program run(Program program) {
        return program.map(function -> function.body().has(op -> op.kind() instanceof OpKind.CheckWhole)
                        && function.body().has(op -> op.kind() instanceof OpKind.Iota)
                ? DeadCode.remove(new OneHotProducts(new Builder(function.head())).function(function))
                : function);
    }

    /** A check in a region says nothing after it. */
    @Override
    public List<Tensor> block(Block block) {
        Set<Checked> outer = checked;
        checked = new HashSet<>(outer);
        List<Tensor> yields = super.block(block);
        checked = outer;
        return yields;
    }

    @Override
    protected void rewrite(Op op) {
        if (op.kind() instanceof OpKind.CheckWhole(Dim low, Dim high, String _) && low.is(0)) {
            checked.add(new Checked(root(tensors(op.operands()).getFirst()), size(high)));
        }
        Optional<Tensor> cheaper = op.kind() instanceof OpKind.Contract product
                        && op.operands().size() == 2
                ? cheaper(product, tensors(op.operands()), 0).or(() -> cheaper(product, tensors(op.operands()), 1))
                : Optional.empty();
        cheaper.ifPresentOrElse(
                result -> bind(
                        op.results(),
                        List.of(out.respell(result, shape(op.result().shape())))),
                () -> super.rewrite(op));
    }

    private Tensor root(Tensor tensor) {
        return out.producer(tensor)
                .filter(op -> op.kind() instanceof OpKind.Alias)
                .map(op -> root(op.operand(0)))
                .orElse(tensor);
    }

    private Optional<OneHot> oneHot(Tensor tensor, List<Integer> labels) {
        Op op = out.producer(tensor).orElse(null);
        if (op == null || tensor.rank() < 2) {
            return Optional.empty();
        }
        Optional<List<Integer>> permutation = ViewPatterns.permutation(op);
        if (permutation.isPresent()) {
            return oneHot(op.operand(0), Each.select(labels, permutation.get()));
        }
        int last = tensor.rank() - 1;
        boolean matches = op.kind().equals(new OpKind.Elementwise(ScalarFunction.EQ))
                && op.operand(0).shape().equals(tensor.shape().with(last, Dim.ONE))
                && op.operand(1).shape().equals(tensor.shape())
                && out.producer(op.operand(1)).map(Op::kind).equals(Optional.of(new OpKind.Iota(last)))
                && checked.contains(new Checked(root(op.operand(0)), tensor.dim(last)))
                && tensor.dim(last).upperBound() >= MIN_CLASSES;
        return matches ? Optional.of(new OneHot(op.operand(0), tensor.shape(), labels)) : Optional.empty();
    }

    private Optional<Tensor> cheaper(OpKind.Contract product, List<Tensor> factors, int position) {
        OneHot hot =
                oneHot(factors.get(position), product.inputs().get(position)).orElse(null);
        Tensor other = factors.get(1 - position);
        List<Integer> labels = product.inputs().get(1 - position);
        if (hot == null || labels.isEmpty() || hot.labels.contains(labels.getLast())) {
            return Optional.empty();
        }
        List<Integer> byClass = List.of(hot.classLabel(), labels.getLast());
        List<Integer> byRow = Each.concat(hot.rowLabels(), List.of(labels.getLast()));
        Supplier<Tensor> plainly = () -> out.contract(
                List.of(out.apply(ScalarFunction.EQ, hot.indices, out.iota(hot.shape.rank() - 1, hot.shape)), other),
                new OpKind.Contract(List.of(hot.labels, labels), product.output(), product.strongZero()));
        if (labels.equals(byClass) && product.output().equals(byRow)) {
            Supplier<Tensor> gathered = () -> gathered(hot, other);
            return Optional.of(product.strongZero() ? gathered.get() : ifFinite(other, gathered, plainly));
        } else if (labels.equals(byRow) && product.output().equals(byClass)) {
            Tensor sums = scattered(hot, other);
            return Optional.of(product.strongZero() ? sums : ifFinite(sums, () -> sums, plainly));
        }
        return Optional.empty();
    }

    private Tensor ifFinite(Tensor tested, Supplier<Tensor> then, Supplier<Tensor> otherwise) {
        Tensor zeroOrNan =
                out.reduce(Reduction.SUM, tested.shape().axes(), out.apply(ScalarFunction.SUB, tested, tested));
        return out.branch(
                        out.holds(out.reshape(zeroOrNan, Shape.SCALAR)),
                        () -> List.of(otherwise.get()),
                        () -> List.of(then.get()))
                .getFirst();
    }

    /** A sum starts from +0, so it never gives -0. */
    private Tensor gathered(OneHot hot, Tensor table) {
        Tensor column = column(hot);
        Tensor rows = out.add(new OpKind.Gather(0), table.shape().with(0, column.dim(0)), table, column);
        return out.reshape(
                out.apply(ScalarFunction.ADD, out.number(0), rows), hot.shape.with(hot.shape.rank() - 1, table.dim(1)));
    }

    private Tensor scattered(OneHot hot, Tensor terms) {
        Tensor column = column(hot);
        Dim count = column.dim(0);
        Tensor rows = out.reshape(terms, Shape.of(count, terms.shape().dims().getLast()));
        Shape table = rows.shape().with(0, hot.classes());
        Dim block =
                out.size(SizeOperator.MAX, Dim.of(ROWS_PER_BLOCK), hot.classes().times(Dim.of(ROWS_PER_CLASS)));
        Dim blocks = out.size(SizeOperator.FLOORDIV, count.plus(block).minus(Dim.ONE), block);
        Symbol counter = Symbol.unknownDimension(out.span());
        return out.loop(counter, blocks, Optional.empty(), List.of(out.fill(0, table)), total -> {
                    Dim first = block.times(Dim.of(counter));
                    Dim length = out.lesser(block, count.minus(first));
                    Tensor sums = out.add(
                            new OpKind.Scatter(0),
                            table,
                            out.fill(0, table),
                            out.range(column, 0, first, length),
                            out.range(rows, 0, first, length));
                    return List.of(out.apply(ScalarFunction.ADD, total.getFirst(), sums));
                })
                .getFirst();
    }

    private Tensor column(OneHot hot) {
        return out.reshape(hot.indices, Shape.of(hot.indices.shape().count(), Dim.ONE));
    }
}
