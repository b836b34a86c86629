package org.mg.codegen.backend.gpu;

import java.util.List;
import java.util.Optional;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Payload;

/**
 * For any nest that is a batch of matrix products, and its epilogue. A block takes a tile of the result. It passes
 * both factors through shared memory in {@link Panel}s, and each thread keeps a {@link ThreadTile} of totals.
 */
record BlockProductSchedule(TiledProduct product, Epilogue totals, ProductLoop loop) implements GridSchedule {
    private static final int TILE = 64;

    /** The most reuse that registers allow. It pays where there are still tiles for all of a GPU. */
    private static final int LARGE_TILE = 128;

    private static final int MIN_LARGE_TILES = 128;
    private static final int MIN_TILE = 16;

    /** With fewer terms, writing the parts and adding them up costs more than idle processors do. */
    private static final long TERMS_PER_PART = 1024;

    static Optional<GridSchedule> match(KernelForm form, Arithmetic arithmetic) {
        Nest nest = form.stages().getFirst();
        Payload.Product<Nest.Input> product = nest.payload().product().orElse(null);
        if (product == null
                || !(product.a() instanceof Nest.Load a)
                || !(product.b() instanceof Nest.Load b)
                || ownLoops(nest, a, b).loops().isEmpty()
                || ownLoops(nest, b, a).loops().isEmpty()) {
            return Optional.empty();
        }
        // The columns are the loops that the result's memory runs along.
        boolean inOrder = ownLoops(nest, a, b).loops().getLast()
                < ownLoops(nest, b, a).loops().getLast();
        return Optional.of(inOrder ? of(form, a, b, arithmetic) : of(form, b, a, arithmetic));
    }

    private static FlatLoops ownLoops(Nest nest, Nest.Load factor, Nest.Load other) {
        return FlatLoops.parallel(
                nest,
                loop -> factor.address().variesWith(loop) && !other.address().variesWith(loop));
    }

    private static GridSchedule of(KernelForm form, Nest.Load left, Nest.Load right, Arithmetic arithmetic) {
        Nest nest = form.stages().getFirst();
        FlatLoops m = ownLoops(nest, left, right);
        FlatLoops n = ownLoops(nest, right, left);
        FlatLoops batch = FlatLoops.parallel(
                nest, loop -> !m.loops().contains(loop) && !n.loops().contains(loop));
        SizeFormula largeTiles = batch.count()
                .times(m.count().divideUp(LARGE_TILE))
                .times(n.count().divideUp(LARGE_TILE));
        boolean large = largeTiles.fixed().orElse(0) >= MIN_LARGE_TILES
                && !m.count().isAtMost(TILE)
                && !n.count().isAtMost(TILE);
        int height = large ? LARGE_TILE : Math.max(MIN_TILE, m.count().powerOfTwoUpTo(TILE));
        int width = large ? LARGE_TILE : Math.max(MIN_TILE, n.count().powerOfTwoUpTo(TILE));
        Factor rows = new Factor(left, m, height);
        Factor columns = new Factor(right, n, width);
        ProductLoop loop = arithmetic.loop(form.element(), List.of(nest), height, width);

        Epilogue cut = Epilogue.inParts(form, batch.count().times(rows.tiles()).times(columns.tiles()), TERMS_PER_PART);
        boolean cuts = !arithmetic.strictFp() && cut.parts().fixed().isPresent();
        return new BlockProductSchedule(
                new TiledProduct(nest, batch, rows, columns), cuts ? cut : Epilogue.whole(form), loop);
    }

    @Override
    public List<GridKernel> passes() {
        int height = product.rows().tile();
        int width = product.columns().tile();
        String purpose = "product in tiles of %s x %s, %s".formatted(height, width, loop.text());
        SizeFormula jobs = places().stream().reduce(SizeFormula.of(1), SizeFormula::times);
        return totals.passes(new GridKernel(purpose, loop.threads(), true, jobs, threads -> {
            Staging staging = Staging.of(threads, loop, height, width);
            threads.eachBlock(jobs, job -> run(threads, staging, job));
        }));
    }

    @Override
    public SizeFormula workspace() {
        return totals.workspace();
    }

    private List<SizeFormula> places() {
        return List.of(
                totals.parts(),
                product.batch().count(),
                product.rows().tiles(),
                product.columns().tiles());
    }

    private void run(Threads threads, Staging staging, Val job) {
        Code code = threads.code();
        List<Val> place = threads.digits(job, places());
        Val part = place.get(0);
        var tile = new TiledProduct.Tile(
                product.batch().locate(threads, place.get(1)),
                code.mul(place.get(2), Val.of(product.rows().tile())),
                code.mul(place.get(3), Val.of(product.columns().tile())));
        product.multiply(threads, tile, product.slices(threads, part, threads.value(totals.parts())), staging)
                .each(totals.epilogueCost(), (down, across, total) -> {
                    TiledProduct.Element element = product.element(threads, tile, down, across);
                    code.when(element.isInside(), () -> totals.deliver(threads, part, element.point(), total));
                });
    }
}
