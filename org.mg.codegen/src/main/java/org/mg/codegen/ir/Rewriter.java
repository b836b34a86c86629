package org.mg.codegen.ir;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Callers;
import org.mg.dsl.source.CurrentCallers;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/** Copies ops into a builder, with new tensors and symbols. A pass overrides {@link #rewrite} for the ops that it changes. */
public class Rewriter {
    protected final Builder out;
    private final Map<Tensor, Tensor> tensors = new HashMap<>();
    private final Map<Symbol, Dim> sizes = new HashMap<>();

    private final CurrentCallers callers = new CurrentCallers();

    public Rewriter(Builder out) {
        this.out = out;
    }

    /** The function's body rewritten, under the same head. */
    public Func function(Func function) {
        Block body = out.block(() -> block(function.body()));
        return new Func(function.head(), body, Each.map(function.sizeResults(), this::size));
    }

    /** Rewrites the block's ops here, and gives what it yields. */
    public List<Tensor> block(Block block) {
        for (Op op : block.ops()) {
            out.at(place(op));
            rewrite(op);
        }
        return tensors(block.yields());
    }

    /** Those of the ops that are being copied. */
    public final CurrentCallers callers() {
        return callers;
    }

    /** The span of the op's copy. */
    protected final Span place(Op op) {
        return op.span().within(callers.get());
    }

    protected void rewrite(Op op) {
        Op copy = copy(op);
        out.add(copy);
        bind(op.results(), copy.results());
    }

    /** Rewrites the region's block here, with these tensors as its parameters. */
    public List<Tensor> body(Region region, List<Tensor> parameters) {
        bind(region.parameters(), parameters);
        return block(region.block());
    }

    /** A branch is reached as its if is. A loop names its own callers, after its iteration. */
    private Region copy(Region region, OpKind.Control owner) {
        List<Symbol> own = Each.map(region.sizes(), this::rename);
        return callers.reachedThrough(
                owner instanceof OpKind.If ? callers.get() : Callers.NONE,
                () -> out.region(
                        own,
                        Each.map(region.parameters(), parameter -> shape(parameter.shape())),
                        parameters -> body(region, parameters)));
    }

    /** Rewrites the callee's body in the place of a call. */
    protected final List<Tensor> inline(Op op, OpKind.Call call, Block body) {
        Func callee = call.callee();
        List<Dim> arguments = Each.map(call.sizes(), this::size);
        for (int i = 0; i < arguments.size(); i++) {
            bind(callee.head().sizes().get(i), arguments.get(i));
        }
        bindAs(callee.parameters(), tensors(op.operands()));
        List<Tensor> results = callers.reachedThrough(place(op).callers(), () -> block(body));
        for (int i = 0; i < call.sizeResults().size(); i++) {
            bind(call.sizeResults().get(i), size(callee.sizeResults().get(i)));
        }
        bindAs(op.results(), results);
        return tensors(op.results());
    }

    /** Puts these values in the place of an op's results. Their shapes give the sizes that it defines. */
    protected final void replace(Op op, List<Tensor> values) {
        for (Symbol size : op.kind().defines()) {
            bind(size, Shape.valueOf(size, Tensor.shapes(op.results()), Tensor.shapes(values)));
        }
        bindAs(op.results(), values);
    }

    /** Caller and callee may spell one size differently. */
    private void bindAs(List<Tensor> old, List<Tensor> values) {
        bind(
                old,
                IntStream.range(0, old.size())
                        .mapToObj(
                                i -> out.respell(values.get(i), shape(old.get(i).shape())))
                        .toList());
    }

    /** The op in the new tensors and symbols, not yet added. */
    protected final Op copy(Op op) {
        if (op.kind() instanceof Kernel kernel) {
            return copy(op, kernel);
        }
        op.kind().defines().forEach(this::rename);
        OpKind kind = op.kind().mapSizes(this::size);
        if (kind instanceof OpKind.Control control) {
            kind = control.withRegions(Each.map(control.regions(), region -> copy(region, control)));
        }
        List<Tensor> results = Each.map(op.results(), result -> out.tensor(shape(result.shape())));
        return new Op(kind, tensors(op.operands()), results, place(op));
    }

    private Op copy(Op op, Kernel kernel) {
        kernel.stages()
                .forEach(stage -> tensors.put(
                        stage.result(), out.tensor(shape(stage.result().shape()))));
        List<Generic> stages =
                Each.map(kernel.stages(), stage -> stage.map(old -> tensors.getOrDefault(old, old), this::size));
        List<Tensor> operands = tensors(op.operands()).stream().distinct().toList();
        return new Op(new Kernel(stages, kernel.shared()), operands, tensors(op.results()), place(op));
    }

    public final Symbol rename(Symbol symbol) {
        Symbol twin = symbol.twin();
        bind(symbol, Dim.of(twin));
        return twin;
    }

    public final void bind(Symbol symbol, Dim value) {
        sizes.put(symbol, value);
    }

    public final void bind(List<Tensor> old, List<Tensor> replacements) {
        for (int i = 0; i < old.size(); i++) {
            tensors.put(old.get(i), replacements.get(i));
        }
    }

    public final List<Tensor> tensors(List<Tensor> old) {
        return Each.map(old, tensor -> tensors.getOrDefault(tensor, tensor));
    }

    public final Dim size(Dim old) {
        return old.substitute(sizes);
    }

    public final Shape shape(Shape old) {
        return old.isStatic() ? old : old.map(this::size);
    }
}
