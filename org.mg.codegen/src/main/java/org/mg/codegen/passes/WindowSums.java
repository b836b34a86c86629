package org.mg.codegen.passes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Program;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.ScalarFunction;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.SizeOperator;
import org.mg.dsl.util.Each;

/**
 * Rewrites a sum into sliding windows, which is what the gradient of a convolution or a pooling is, so that each element
 * gathers its own terms. Written as it is, neighbouring windows would add to the same element.
 *
 * <pre>
 * out[s * p + r] += v[p, r]   =>   out[s * q + f] += sum over t of v[q - t, s * t + f]
 * </pre>
 *
 * Zeros stand around {@code v}. Where that is a product, they go around its factors instead, so the whole is one larger
 * product, and {@code v}, which is as large as the unfolded input, is never made.
 */
public final class WindowSums extends Rewriter {
    /**
     * One windowed axis. The values' axis {@code which} counts the windows, and the next goes through one.
     *
     * @param overlap how many windows reach one element, at most
     */
    private record Window(int which, long stride, Dim overlap) {}

    private record Factor(Tensor tensor, List<Integer> labels) {}

    private WindowSums(Builder out) {
        super(out);
    }

    public static Program run(Program program) {
        return program.rewriteWhere(WindowSums::matches, WindowSums::new);
    }

    private static boolean matches(Op op) {
        return op.kind() instanceof OpKind.Update update && Each.any(update.indices(), Index.Affine::isWindow);
    }

    @Override
    protected void rewrite(Op op) {
        if (matches(op)) {
            Op copy = copy(op);
            bind(
                    op.results(),
                    List.of(added(copy.operand(0), ((OpKind.Update) copy.kind()).indices(), copy.operand(1))));
        } else {
            super.rewrite(op);
        }
    }

    private Tensor added(Tensor destination, List<Index.Affine> indices, Tensor values) {
        Optional<Op> source = out.producer(values);
        OpKind kind = source.map(Op::kind).orElse(null);
        List<Tensor> operands = source.map(Op::operands).orElse(List.of());
        if (kind instanceof OpKind.Elementwise(var function)
                && function == ScalarFunction.ADD
                && Tensor.shapes(operands).equals(List.of(values.shape(), values.shape()))) {
            return added(added(destination, indices, operands.getFirst()), indices, operands.getLast());
        }
        List<Window> windows = indices.stream()
                .filter(Index.Affine::isWindow)
                .map(index -> window(index.terms().getFirst(), values))
                .toList();
        List<Integer> axes = values.shape().axes();
        // Only with a strong zero can the zeros around a factor meet an infinity in another.
        Tensor gathered = kind instanceof OpKind.Contract product && product.strongZero()
                ? gathered(operands, product, windows)
                : gathered(List.of(values), new OpKind.Contract(List.of(axes), axes, true), windows);
        return placed(destination, indices, values.shape(), gathered, windows);
    }

    private Window window(Index.Term which, Tensor values) {
        Dim roundedUp = values.dim(which.loop() + 1).plus(Dim.of(which.stride() - 1));
        return new Window(
                which.loop(), which.stride(), out.size(SizeOperator.FLOORDIV, roundedUp, Dim.of(which.stride())));
    }

    /** The sums over t, with q and f in the places of p and r. The labels below the product's own are those of each t. */
    private Tensor gathered(List<Tensor> operands, OpKind.Contract product, List<Window> windows) {
        UnaryOperator<List<Integer>> raised = labels -> Each.map(labels, label -> label + windows.size());
        List<Integer> output = raised.apply(product.output());
        List<Factor> factors = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            Factor factor =
                    new Factor(operands.get(i), raised.apply(product.inputs().get(i)));
            boolean slides = false;
            for (int t = 0; t < windows.size(); t++) {
                int which = output.get(windows.get(t).which);
                slides |= factor.labels.contains(which);
                factor = padded(factor, windows.get(t), which, output.get(windows.get(t).which + 1));
            }
            factor = spread(factor, windows, output);
            factors.add(slides ? factor : copiedInOrder(factor, output));
        }
        return out.contract(
                Each.map(factors, Factor::tensor),
                new OpKind.Contract(Each.map(factors, Factor::labels), output, true));
    }

    private Factor padded(Factor factor, Window window, int which, int within) {
        Tensor tensor = factor.tensor;
        int p = factor.labels.indexOf(which);
        int r = factor.labels.indexOf(within);
        Dim margin = window.overlap.minus(Dim.ONE);
        if (p >= 0) {
            tensor = out.padded(tensor, p, margin, tensor.dim(p).plus(margin).plus(margin), 0);
        }
        if (r >= 0) {
            tensor = out.padded(tensor, r, Dim.ZERO, window.overlap.times(Dim.of(window.stride)), 0);
        }
        return new Factor(tensor, factor.labels);
    }

    /** A view with a further axis for each t. That counts down, so that it walks up the windows as memory does. */
    private Factor spread(Factor factor, List<Window> windows, List<Integer> output) {
        List<Integer> labels = new ArrayList<>(factor.labels);
        List<Dim> dims = new ArrayList<>(factor.tensor.shape().dims());
        List<Index.Affine> indices =
                new ArrayList<>(Index.Affine.along(factor.tensor.shape().axes()));
        for (int t = 0; t < windows.size(); t++) {
            Window window = windows.get(t);
            int p = labels.indexOf(output.get(window.which));
            int r = labels.indexOf(output.get(window.which + 1));
            Dim margin = window.overlap.minus(Dim.ONE);
            if (p >= 0) {
                indices.set(
                        p, Index.Affine.sum(Stream.of(new Index.Term(p, 1), new Index.Term(dims.size(), 1)), Dim.ZERO));
                dims.set(p, dims.get(p).minus(margin));
            }
            if (r >= 0) {
                indices.set(
                        r,
                        Index.Affine.sum(
                                Stream.of(new Index.Term(r, 1), new Index.Term(dims.size(), -window.stride)),
                                margin.times(Dim.of(window.stride))));
                dims.set(r, Dim.of(window.stride));
            }
            if (p >= 0 || r >= 0) {
                labels.add(t);
                dims.add(window.overlap);
            }
        }
        return new Factor(out.view(factor.tensor, indices, new Shape(dims)), labels);
    }

    /** The filters are small, so they are laid out as the product kernel reads them: the summed axes, then the others. */
    private Factor copiedInOrder(Factor factor, List<Integer> output) {
        List<Integer> labels = factor.labels.stream()
                .sorted(Comparator.<Integer>comparingInt(output::indexOf).thenComparing(Comparator.naturalOrder()))
                .toList();
        Shape shape = factor.tensor.shape().select(Each.map(labels, factor.labels::indexOf));
        Tensor view = out.view(factor.tensor, Index.Affine.along(Each.map(factor.labels, labels::indexOf)), shape);
        return new Factor(
                out.update(out.add(new OpKind.Empty(), shape), Index.Affine.along(shape.axes()), view, false), labels);
    }

    /** Joins each q with its f, and adds as much of that as the windows cover. */
    private Tensor placed(
            Tensor destination, List<Index.Affine> indices, Shape values, Tensor gathered, List<Window> windows) {
        List<Dim> joined = new ArrayList<>();
        List<Dim> covered = new ArrayList<>();
        List<Index.Affine> loops = new ArrayList<>();
        for (int axis = 0; axis < values.rank(); axis++) {
            int which = axis;
            Optional<Dim> stride = windows.stream()
                    .filter(window -> window.which == which)
                    .map(window -> Dim.of(window.stride))
                    .findFirst();
            if (stride.isPresent()) {
                loops.add(Index.Affine.fixed(Dim.ZERO));
                axis++;
            }
            loops.add(Index.Affine.along(joined.size()));
            joined.add(gathered.dim(which).times(stride.orElse(Dim.ONE)));
            covered.add(stride.map(
                            step -> values.dim(which).minus(Dim.ONE).times(step).plus(values.dim(which + 1)))
                    .orElse(values.dim(which)));
        }
        Shape part = new Shape(covered);
        Tensor whole = out.reshape(gathered, new Shape(joined));
        return out.update(
                destination,
                Each.map(indices, index -> index.through(loops)),
                out.view(whole, Index.Affine.along(part.axes()), part),
                true);
    }
}
