package org.mg.codegen.batch;

import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Algorithm;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Callers;
import org.mg.dsl.util.Each;

/** Copies a block so that it runs for all rows at once. Each tensor that varies gets a leading axis of {@code count} rows. */
final class Vectoriser extends Rewriter {
    private final Batching batching;
    private final Variance variance;
    private final Dim count;
    private final BatchRules rules;

    /** For each size that varies, a vector of its values. */
    private final Map<Symbol, Tensor> sizeVectors = new HashMap<>();

    Vectoriser(Batching batching, Builder out, Variance variance, Dim count) {
        super(out);
        this.batching = batching;
        this.variance = variance;
        this.count = count;
        this.rules = new BatchRules(out, count);
    }

    Shape shapeOf(Tensor old) {
        return variance.varies(old) ? Shape.of(count).concat(shape(old.shape())) : shape(old.shape());
    }

    private BatchRules.Operand operand(Tensor old) {
        return new BatchRules.Operand(tensors(List.of(old)).getFirst(), variance.varies(old));
    }

    /** With a row for each row, whether or not it varies. */
    Tensor stacked(Tensor old) {
        return rules.stacked(operand(old));
    }

    /** The sources, each stacked if the tensor that takes its value varies. */
    private List<Tensor> fitted(List<Tensor> sources, List<Tensor> targets) {
        return Streams.zip(
                        sources.stream(),
                        targets.stream(),
                        (source, target) -> variance.varies(target)
                                ? stacked(source)
                                : operand(source).tensor())
                .toList();
    }

    @Override
    protected void rewrite(Op op) {
        if (variance.goesRowByRow(op)) {
            rowByRow(op);
            return;
        }
        switch (op.kind()) {
            case OpKind.If choice -> branch(op, choice);
            case OpKind.Repeat loop -> loop(op, loop);
            case OpKind.View(var indices)
            when Each.any(op.kind().mentions(), variance::isIndex) ->
                bind(
                        op.results(),
                        List.of(rules.view(
                                operand(op.operand(0)),
                                Index.Affine.mapOffsets(indices, this::size),
                                variance::isIndex,
                                shapeOf(op.result()))));
            // It may get copied for each row before it is filled.
            case OpKind.Empty _ -> bind(op.results(), List.of(out.fill(0, shapeOf(op.result()))));
            case OpKind _ when !Each.any(op.operands(), variance::varies) -> super.rewrite(op);
            case OpKind.ReadSize(Symbol size) -> sizeVectors.put(size, stacked(op.operand(0)));
            case OpKind.Call call -> {
                Variance.Use use = variance.use(op, call);
                Func callee = batching.batched(use, variance.of(use));
                List<Dim> sizes = Each.concat(Each.map(call.sizes(), this::size), List.of(count));
                add(
                        op,
                        new OpKind.Call(callee, sizes, Each.map(call.sizeResults(), this::rename)),
                        tensors(op.operands()));
            }
            case OpKind.Apply(Algorithm algorithm) ->
                bind(
                        op.results(),
                        rules.run(
                                algorithm,
                                Each.map(op.operands(), this::operand),
                                Each.map(op.results(), this::shapeOf)));
            case OpKind.CheckWhole check -> add(op, check.mapSizes(this::size), tensors(op.operands()));
            default ->
                bind(
                        op.results(),
                        List.of(rules.apply(
                                op.kind().mapSizes(this::size),
                                Each.map(op.operands(), this::operand),
                                shapeOf(op.result()))));
        }
    }

    private void add(Op op, OpKind kind, List<Tensor> operands) {
        bind(op.results(), out.add(kind, operands, Each.map(op.results(), this::shapeOf)));
    }

    private void branch(Op op, OpKind.If choice) {
        List<Region> arms = Each.map(
                choice.regions(),
                arm -> out.region(List.of(), List.of(), _ -> {
                    block(arm.block());
                    return fitted(arm.block().yields(), op.results());
                }));
        add(op, new OpKind.If(size(choice.condition()), arms, Each.map(choice.sizes(), this::rename)), List.of());
    }

    private void loop(Op op, OpKind.Repeat loop) {
        List<Tensor> initial = fitted(op.operands(), loop.carried());
        Region region = callers()
                .reachedThrough(
                        Callers.NONE,
                        () -> out.region(List.of(rename(loop.counter())), Tensor.shapes(initial), carried -> {
                            body(loop.region(), carried);
                            return fitted(loop.body().yields(), loop.carried());
                        }));
        loop.defines().forEach(this::rename);
        add(op, loop.withRegions(List.of(region)).mapSizes(this::size), initial);
    }

    /** Runs one op in a loop over the rows, and stacks its results and the sizes that it defines. */
    private void rowByRow(Op op) {
        Block alone = new Block(List.of(op), op.results());
        List<Symbol> defined = op.kind().defines();
        List<Shape> rows = Each.concat(
                Each.map(op.results(), result -> shape(result.shape())), Each.map(defined, _ -> Shape.SCALAR));
        RowLoop loop = new RowLoop(out, count);
        out.at(place(op).alone().within(callers().get()));
        List<Tensor> stacks = loop.fill(loop.empty(rows), 0, Optional.empty(), index -> {
            Rewriter row = new Rewriter(out);
            row.bind(
                    op.inputs(),
                    Each.map(
                            op.inputs(),
                            input -> variance.varies(input)
                                    ? out.row(stacked(input), index)
                                    : operand(input).tensor()));
            for (Symbol symbol : freeSymbols(alone)) {
                Tensor values = sizeVectors.get(symbol);
                Dim same = variance.isIndex(Dim.of(symbol)) ? index : size(Dim.of(symbol));
                row.bind(symbol, values == null ? same : out.readSize(out.row(values, index), symbol.twin()));
            }
            return Each.concat(row.block(alone), Each.map(defined, size -> out.fromSize(row.size(Dim.of(size)))));
        });
        bind(op.results(), stacks);
        Streams.forEachPair(defined.stream(), stacks.stream().skip(op.results().size()), sizeVectors::put);
    }

    private static Set<Symbol> freeSymbols(Block block) {
        Set<Symbol> used = new TreeSet<>();
        Set<Symbol> own = new HashSet<>();
        block.walk(op -> {
            Stream.concat(
                            op.kind().mentions().stream(),
                            Stream.concat(op.operands().stream(), op.results().stream())
                                    .flatMap(tensor -> tensor.shape().dims().stream()))
                    .flatMap(Dim::symbols)
                    .forEach(used::add);
            own.addAll(op.kind().defines());
            op.kind().regions().forEach(region -> own.addAll(region.sizes()));
        });
        used.removeAll(own);
        return used;
    }
}
