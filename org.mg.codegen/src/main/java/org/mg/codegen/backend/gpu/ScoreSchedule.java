package org.mg.codegen.backend.gpu;

import com.google.common.collect.Streams;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Address;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.dsl.program.Reduction;
import org.mg.dsl.util.Each;

/**
 * For a kernel of {@link org.mg.codegen.passes.ScoreFusion}. A block takes some rows of scores, and goes along them in tiles. It
 * computes each tile into shared memory, and from there either reduces it or multiplies it with the values.
 *
 * @param scores the one or two products that give a tile
 * @param arithmetic the stage that turns those into what is reduced or multiplied
 * @param output the product with the values, if there is one
 */
record ScoreSchedule(
        KernelForm form, List<TiledProduct> scores, Nest arithmetic, ProductLoop loop, Optional<Output> output)
        implements GridSchedule {
    private static final int TILE_WIDTH = 32;
    /** Of the block's totals. With more, they and the tiles would not fit in registers and shared memory. */
    private static final int MAX_TOTALS = 64 * 64;

    record Output(TiledProduct product, ProductLoop loop) {}

    static GridSchedule of(KernelForm form, Arithmetic arithmetic) {
        int shared = form.shared();
        Nest last = form.stages().getLast();
        boolean multiplies = last.parallel() > shared;
        List<Nest> inner = form.stages().subList(0, form.stages().size() - (multiplies ? 2 : 1));
        List<Nest> products = multiplies ? Each.concat(inner, List.of(last)) : inner;
        IntPredicate isRow = loop ->
                !Each.any(products, nest -> factor(nest, shared, true).address().variesWith(loop));
        int width = multiplies ? Math.max(16, columns(last, shared).count().powerOfTwoUpTo(128)) : TILE_WIDTH;
        // Sizes that come at run time make indices twice as wide, and leave the totals fewer registers.
        boolean isPassed = Each.any(last.extents(), Size.Passed.class::isInstance);
        int height = Math.clamp(MAX_TOTALS / width / (isPassed && multiplies ? 2 : 1), 32, 64);
        BiFunction<Nest, Integer, TiledProduct> tiled = (nest, across) -> new TiledProduct(
                nest,
                FlatLoops.of(nest, IntStream.range(0, shared).filter(isRow.negate())),
                new Factor(
                        factor(nest, shared, false),
                        FlatLoops.of(nest, IntStream.range(0, shared).filter(isRow)),
                        height),
                new Factor(factor(nest, shared, true), columns(nest, shared), across));
        return new ScoreSchedule(
                form,
                Each.map(inner, nest -> tiled.apply(nest, TILE_WIDTH)),
                form.stages().get(inner.size()),
                arithmetic.loop(form.element(), products, height, TILE_WIDTH),
                Optional.of(last)
                        .filter(_ -> multiplies)
                        .map(nest -> new Output(
                                tiled.apply(nest, width), arithmetic.loop(form.element(), products, height, width))));
    }

    private static FlatLoops columns(Nest product, int shared) {
        return FlatLoops.parallel(product, loop -> loop >= shared);
    }

    /** The right factor is the one that differs from column to column. */
    private static Nest.Load factor(Nest product, int shared, boolean isRight) {
        Address first = product.loads().getFirst();
        boolean firstIsRight = Each.any(columns(product, shared).loops(), first::variesWith)
                || product.loads().getLast().base() instanceof Address.Scratch;
        return new Nest.Load(firstIsRight == isRight ? first : product.loads().getLast());
    }

    @Override
    public List<GridKernel> passes() {
        TiledProduct first = scores.getFirst();
        int height = first.rows().tile();
        String purpose = "%s of scores that are computed in tiles of %s x %s, %s"
                .formatted(output.isPresent() ? "product" : "reduction", height, TILE_WIDTH, loop.text());
        List<SizeFormula> places = List.of(first.batch().count(), first.rows().tiles());
        SizeFormula jobs = places.getFirst().times(places.getLast());
        int widest = Math.max(
                TILE_WIDTH, output.map(last -> last.product.columns().tile()).orElse(0));
        return List.of(new GridKernel(purpose, loop.threads(), true, jobs, threads -> {
            Staging staging = Staging.of(threads, loop, height, widest);
            var tile = new ProductLoop.Side(
                    loop.allocate(threads, height, TILE_WIDTH / Panel.DEPTH), height, Optional.empty());
            threads.eachBlock(jobs, job -> {
                List<Val> place = threads.digits(job, places);
                Rows rows = new Rows(
                        threads, staging, tile, place.getFirst(), threads.code().mul(place.getLast(), Val.of(height)));
                output.ifPresentOrElse(rows::multiply, rows::reduce);
            });
        }));
    }

    /** One block's work. */
    private final class Rows {
        private final Threads threads;
        private final Code code;
        private final Staging staging;
        private final ProductLoop.Side weights;
        private final Val batch;
        private final Val top;
        private final Val length;

        Rows(Threads threads, Staging staging, ProductLoop.Side weights, Val batch, Val top) {
            this.threads = threads;
            this.code = threads.code();
            this.staging = staging;
            this.weights = weights;
            this.batch = batch;
            this.top = top;
            this.length = threads.value(scores.getFirst().columns().own().count());
        }

        /** A thread for each row folds its part of each tile. */
        void reduce() {
            Reduction reduction = arithmetic.payload().reduction().orElseThrow();
            BinaryOperator<Val> combine = (a, b) -> threads.frame().apply(reduction.combiner(), List.of(a, b));
            Val hasRow = code.lt(threads.thread(), Val.of(weights.tile()));
            Code.Cell total = code.cell(nothing());
            eachTile(_ -> code.when(
                    hasRow,
                    () -> total.set(combine.apply(
                            total.get(),
                            IntStream.range(0, TILE_WIDTH)
                                    .mapToObj(column ->
                                            code.loadElement(weight(threads.thread(), new Val.Whole(column, Type.I32))))
                                    .reduce(combine)
                                    .orElseThrow()))));
            TiledProduct.Element start = arithmeticAt(threads.thread(), Val.of(0), Val.of(0));
            Val isInside = threads.isInside(
                    code.add(top, threads.thread()),
                    scores.getFirst().rows().own().count(),
                    weights.tile());
            code.when(
                    code.and(hasRow, isInside),
                    () -> code.store(total.get(), threads.frame().pointer(arithmetic.output(), start.point())));
        }

        void multiply(Output last) {
            TiledProduct product = last.product;
            TiledProduct.Tile tile = tile(product, Val.of(0));
            ThreadTile totals = last.loop.start(threads);
            eachTile(left -> {
                last.loop.multiply(
                        totals,
                        weights,
                        ProductLoop.Side.of(
                                Panel.of(threads, product.columns(), tile.batch(), Val.of(0)), staging.right()),
                        new ProductLoop.Slices(
                                left, code.min(code.add(left, Val.of(TILE_WIDTH)), length), Val.of(Panel.DEPTH)),
                        staging.buffer());
                // The next scores lay the same memory out in another way.
                threads.barrier();
            });
            if (product.hasStrongZero()) {
                totals.replaceNans(
                        (down, across) -> sumPlainly(product, product.element(threads, tile, down, across), down));
            }
            totals.each(0, (down, across, total) -> {
                TiledProduct.Element element = product.element(threads, tile, down, across);
                code.when(
                        element.isInside(),
                        () -> code.store(
                                total, threads.frame().pointer(product.nest().output(), element.point())));
            });
        }

        /** Hands on each tile's first column, once the tile is in shared memory. What lies outside the scores changes no total. */
        private void eachTile(Consumer<Val> reader) {
            code.loop(threads.value(SizeFormula.of(0)), length, Val.of(TILE_WIDTH), left -> {
                // The first of two waits in the tile, where only its own thread will read it.
                for (TiledProduct product : scores.subList(0, scores.size() - 1)) {
                    totals(product, left).each(0, (down, across, total) -> code.store(total, weight(down, across)));
                }
                totals(scores.getLast(), left).each(arithmetic.cost(), (down, across, total) -> {
                    Val place = weight(down, across);
                    TiledProduct.Element element = arithmeticAt(down, left, across);
                    Val value = apply(
                            element, scores.size() == 1 ? List.of(total) : List.of(code.loadElement(place), total));
                    code.store(code.select(element.isInside(), value, nothing()), place);
                });
                threads.barrier();
                reader.accept(left);
            });
        }

        private ThreadTile totals(TiledProduct product, Val left) {
            return product.multiply(threads, tile(product, left), allTerms(product), staging);
        }

        /** One total of the last product without tiles, and multiplied as its payload says. */
        private Val sumPlainly(TiledProduct last, TiledProduct.Element element, Val down) {
            Frame frame = threads.frame();
            Code.Cell sum = code.cell(code.real(0));
            code.loop(
                    threads.value(SizeFormula.of(0)),
                    code.select(element.isInside(), length, Val.of(0)),
                    Val.of(1),
                    column -> {
                        Val weight = apply(
                                arithmeticAt(down, column, Val.of(0)),
                                Each.map(
                                        scores,
                                        product -> product.sumPlainly(
                                                threads,
                                                product.element(threads, tile(product, column), down, Val.of(0)),
                                                allTerms(product))));
                        List<Val> point = FlatLoops.reductions(last.nest()).locate(threads, column, element.point());
                        sum.set(frame.evaluate(
                                last.nest().payload(),
                                input -> input.equals(last.rows().load()) ? weight : frame.scalar(input, point),
                                sum::get));
                    });
            return sum.get();
        }

        private Val apply(TiledProduct.Element element, List<Val> products) {
            StageValues values = new StageValues(threads, form, element.point(), element.isInside());
            Streams.forEachPair(
                    scores.stream(), products.stream(), (product, value) -> values.define(product.nest(), value));
            return values.fold(arithmetic, nothing());
        }

        /** The stage may have merged the loops along a row in another way than the products. */
        private TiledProduct.Element arithmeticAt(Val down, Val left, Val across) {
            TiledProduct first = scores.getFirst();
            TiledProduct.Element score = first.element(threads, tile(first, left), down, across);
            List<Val> row = Each.concat(
                    score.point().subList(0, form.shared()),
                    Collections.nCopies(arithmetic.depth() - form.shared(), Val.of(0)));
            FlatLoops along = FlatLoops.of(arithmetic, IntStream.range(form.shared(), arithmetic.depth()));
            return new TiledProduct.Element(along.locate(threads, code.add(left, across), row), score.isInside());
        }

        private TiledProduct.Tile tile(TiledProduct product, Val left) {
            return new TiledProduct.Tile(product.batch().locate(threads, batch), top, left);
        }

        private ProductLoop.Slices allTerms(TiledProduct product) {
            return product.slices(threads, threads.value(SizeFormula.of(0)), threads.value(SizeFormula.of(1)));
        }

        private Val weight(Val down, Val across) {
            Val depth = Val.of(Panel.DEPTH);
            return loop.address(code, weights, code.div(across, depth), code.rem(across, depth), down);
        }

        private Val nothing() {
            return code.real(arithmetic.filling().orElse(0));
        }
    }
}
