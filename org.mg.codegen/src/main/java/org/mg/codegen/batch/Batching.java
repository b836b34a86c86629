package org.mg.codegen.batch;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.mg.codegen.ir.Block;
import org.mg.codegen.ir.Builder;
import org.mg.codegen.ir.Func;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.OpKind;
import org.mg.codegen.ir.Region;
import org.mg.codegen.ir.Rewriter;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.program.Counting;
import org.mg.dsl.program.Step;
import org.mg.dsl.shape.Condition;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Symbol;
import org.mg.dsl.source.Callers;
import org.mg.dsl.util.Each;

/** Expands the {@code map}s of a program. */
public final class Batching {
    private final Function<Func.Head, Builder> builders;
    private final Map<Variance.Use, Variance> variances = new HashMap<>();
    private final Map<Variance.Use, Func> batched = new HashMap<>();

    public Batching(Function<Func.Head, Builder> builders) {
        this.builders = builders;
    }

    /** Adds the ops that give a mapping's results. Its region holds no {@code grad} and no other mapping. */
    public List<Tensor> expand(Builder out, Op op) {
        OpKind.Mapping map = (OpKind.Mapping) op.kind();
        Map<Symbol, Dim> unknown = Maps.toMap(map.sizes(), _ -> Dim.ZERO);
        Supplier<List<Tensor>> noRows = () ->
                Each.map(op.results(), result -> out.fill(0, result.shape().map(dim -> dim.substitute(unknown))));
        if (map.count().is(0)) {
            return noRows.get();
        }
        // Without rows the body never runs, so none of its checks may fail.
        return map.count().lowerBound() <= 0 && map.region().block().hasEffect()
                ? out.branch(map.count(), () -> rows(out, op, map), noRows)
                : rows(out, op, map);
    }

    private List<Tensor> rows(Builder out, Op op, OpKind.Mapping map) {
        Region region = map.region();
        Variance variance = new Variance(map, variances);
        if (variance.isRagged() || region.block().isObservable()) {
            return inOrder(out, op, map);
        }
        Vectoriser vectoriser = new Vectoriser(this, out, variance, map.count());
        vectoriser.callers().reachedThrough(op.span().callers(), () -> vectoriser.block(region.block()));
        return Each.map(region.block().yields(), vectoriser::stacked);
    }

    /** One row after another. If the body works out the shapes of its results, the first row goes ahead to give them. */
    private static List<Tensor> inOrder(Builder out, Op op, OpKind.Mapping map) {
        Function<Dim, List<Tensor>> body = index -> row(out, map, index, Callers.NONE);
        RowLoop loop = new RowLoop(out, map.count());
        if (map.sizes().isEmpty()) {
            return loop.fill(
                    loop.empty(Tensor.shapes(map.region().block().yields())),
                    0,
                    Optional.of(Counting.rows(0, op.span())),
                    body);
        }
        List<Tensor> first = row(out, map, Dim.ZERO, op.span().callers());
        out.at(op.span());
        return loop.fill(
                loop.put(loop.empty(Tensor.shapes(first)), Dim.ZERO, first),
                1,
                Optional.of(Counting.rows(1, op.span())),
                index -> {
                    List<Tensor> next = body.apply(index);
                    out.at(op.span().alone());
                    Streams.forEachPair(
                            first.stream(),
                            next.stream(),
                            (a, b) -> a.shape()
                                    .axes()
                                    .forEach(axis -> out.add(
                                            new OpKind.Check(
                                                    Condition.equal(a.dim(axis), b.dim(axis)),
                                                    Step.Mapping.unevenResults(a.shape(), b.shape())),
                                            List.of(),
                                            List.of())));
                    return next;
                });
    }

    private static List<Tensor> row(Builder out, OpKind.Mapping map, Dim index, Callers callers) {
        Rewriter copier = new Rewriter(out);
        copier.bind(map.index(), index);
        return copier.callers()
                .reachedThrough(callers, () -> copier.block(map.region().block()));
    }

    /** The function for a batch of the arguments that vary. Its last size is the number of rows. */
    Func batched(Variance.Use use, Variance variance) {
        Func known = batched.get(use);
        if (known != null) {
            return known;
        }
        Func callee = use.callee();
        Builder out = builders.apply(callee.head());
        Symbol count = Symbol.unknownDimension(out.span());
        Vectoriser vectoriser = new Vectoriser(this, out, variance, Dim.of(count));
        List<Symbol> sizes = Each.concat(Each.map(callee.head().sizes(), vectoriser::rename), List.of(count));
        List<Tensor> parameters = Each.map(callee.parameters(), parameter -> out.tensor(vectoriser.shapeOf(parameter)));
        vectoriser.bind(callee.parameters(), parameters);
        Block body = out.block(() -> vectoriser.block(callee.body()));
        Func.Head head = new Func.Head(
                callee.name() + "_map",
                sizes,
                parameters,
                out.element(),
                callee.head().span());
        Func function = new Func(head, body, Each.map(callee.sizeResults(), vectoriser::size));
        batched.put(use, function);
        return function;
    }
}
