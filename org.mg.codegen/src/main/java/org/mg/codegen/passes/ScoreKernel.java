package org.mg.codegen.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.mg.codegen.ir.Access;
import org.mg.codegen.ir.Generic;
import org.mg.codegen.ir.Index;
import org.mg.codegen.ir.Kernel;
import org.mg.codegen.ir.Op;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.ir.Tensor;
import org.mg.dsl.shape.Dim;
import org.mg.dsl.shape.Shape;
import org.mg.dsl.source.Span;
import org.mg.dsl.util.Each;

/**
 * Builds the kernel for one reader of scores, for {@link ScoreFusion}. Its shared loops go over rows of scores. Its stages are one
 * or two products that give a row, and then either a reduction along that, or elementwise arithmetic and a product.
 *
 * @param products those whose results are not stored
 * @param isScores whether a tensor is one of those, or made of them
 * @param inline rewrites a stage to read no scores but the products'
 */
record ScoreKernel(Map<Tensor, Generic> products, Predicate<Tensor> isScores, UnaryOperator<Generic> inline) {
    static final int MAX_NODES = 128;
    private static final int MAX_PRODUCTS = 2;
    /** Of an attention head. A block keeps this many totals for each row in registers. */
    private static final long MAX_WIDTH = 128;

    static boolean isNarrow(Dim width) {
        return width.isStatic() && width.value() > 0 && width.value() <= MAX_WIDTH;
    }

    static Dim count(Generic stage, IntPredicate loops) {
        return IntStream.range(0, stage.extents().size())
                .filter(loops)
                .mapToObj(stage.extents()::get)
                .reduce(Dim.ONE, Dim::times);
    }

    Optional<Op> around(Generic reader) {
        if (!reader.reduces()
                || reader.payload().reduction().isEmpty()
                || !reader.output().isAffine()) {
            return Optional.empty();
        }
        return reader.isMatrixProduct()
                ? aroundProduct(reader)
                : withProducts(inline.apply(reader), reader.parallel(), Optional.empty());
    }

    private Optional<Op> aroundProduct(Generic reader) {
        List<Access> scores = reader.reads().stream()
                .filter(read -> isScores.test(read.tensor()))
                .toList();
        IntPredicate isColumn =
                loop -> loop < reader.parallel() && !scores.getFirst().uses(loop);
        if (scores.size() != 1 || !reader.indexReads().isEmpty() || !isNarrow(count(reader, isColumn))) {
            return Optional.empty();
        }
        List<Integer> all = IntStream.range(0, reader.extents().size()).boxed().toList();
        List<Integer> columns = Each.positions(all, isColumn::test);
        List<Integer> ofScores = Each.positions(all, isColumn.negate()::test);
        int shared = reader.parallel() - columns.size();
        Generic weights = inline.apply(elementwise(
                Each.select(reader.extents(), ofScores),
                Payload.of(new Generic.Read(scores.getFirst().through(renumbering(all, ofScores)))),
                reader.span()));

        List<Integer> order = new ArrayList<>(ofScores);
        order.addAll(shared, columns);
        List<Index.Affine> moved = renumbering(all, order);
        Generic.Source weight = new Generic.Read(weights.output().through(Each.select(moved, ofScores)));
        Generic product = new Generic(
                Each.select(reader.extents(), order),
                reader.parallel(),
                reader.payload()
                        .map(source ->
                                source.equals(new Generic.Read(scores.getFirst())) ? weight : source.through(moved)),
                reader.output().through(moved),
                reader.start(),
                reader.span());
        return withProducts(weights, shared, Optional.of(product));
    }

    /** Each of the loops in terms of those that are kept, in their new order. */
    private static List<Index.Affine> renumbering(List<Integer> loops, List<Integer> kept) {
        return Each.map(
                loops,
                loop -> kept.contains(loop) ? Index.Affine.along(kept.indexOf(loop)) : Index.Affine.fixed(Dim.ZERO));
    }

    private static Generic elementwise(List<Dim> extents, Payload<Generic.Source> payload, Span span) {
        return new Generic(extents, extents.size(), payload, temporary(extents), new Generic.Unwritten(), span);
    }

    private static Access temporary(List<Dim> extents) {
        Shape shape = new Shape(extents);
        return Access.of(new Tensor(shape), Index.Affine.along(shape.axes()));
    }

    /** @param arithmetic the stage that has a point for each score */
    private Optional<Op> withProducts(Generic arithmetic, int shared, Optional<Generic> last) {
        SequencedMap<Generic.Source, Generic> inner = new LinkedHashMap<>();
        for (Access read : arithmetic.reads()) {
            Generic product = products.get(read.tensor());
            if (product != null) {
                inner.put(new Generic.Read(read), at(read, product, arithmetic.extents()));
            }
        }
        if (inner.size() > MAX_PRODUCTS || !canBeTiled(List.copyOf(inner.values()), shared, last)) {
            return Optional.empty();
        }
        List<Generic> stages = new ArrayList<>(inner.values());
        stages.add(new Generic(
                arithmetic.extents(),
                arithmetic.parallel(),
                arithmetic
                        .payload()
                        .map(source -> inner.containsKey(source)
                                ? new Generic.Read(
                                        requireNonNull(inner.get(source)).output())
                                : source),
                arithmetic.output(),
                arithmetic.start(),
                arithmetic.span()));
        last.ifPresent(stages::add);
        return Optional.of(Kernel.of(stages, shared, stages.getLast().result()::equals));
    }

    /** The product for just the elements that are read, in the reader's loops. */
    private static Generic at(Access read, Generic product, List<Dim> extents) {
        List<Index.Affine> loops = IntStream.range(0, product.extents().size())
                .mapToObj(loop -> loop < product.parallel()
                        ? (Index.Affine)
                                read.indices().get(product.output().indices().indexOf(Index.Affine.along(loop)))
                        : Index.Affine.along(extents.size() + loop - product.parallel()))
                .toList();
        return new Generic(
                Each.concat(
                        extents,
                        product.extents()
                                .subList(product.parallel(), product.extents().size())),
                extents.size(),
                product.payload().map(source -> source.through(loops)),
                temporary(extents),
                product.start(),
                product.span());
    }

    /** Each product needs one factor that is the same all along a row, and several rows must share all other factors. */
    private static boolean canBeTiled(List<Generic> inner, int shared, Optional<Generic> last) {
        List<Access> others = new ArrayList<>();
        for (Generic product : inner) {
            List<Access> alongRow = readsAlongRow(product, shared);
            if (product.reads().size() != 2 || alongRow.size() != 1) {
                return false;
            }
            others.addAll(alongRow);
        }
        last.ifPresent(product -> others.addAll(readsAlongRow(product, shared)));
        return IntStream.range(0, shared)
                .anyMatch(loop ->
                        !inner.getFirst().extents().get(loop).is(1) && !Each.any(others, read -> read.uses(loop)));
    }

    private static List<Access> readsAlongRow(Generic product, int shared) {
        return product.reads().stream()
                .filter(read -> IntStream.range(shared, product.parallel()).anyMatch(read::uses))
                .toList();
    }
}
