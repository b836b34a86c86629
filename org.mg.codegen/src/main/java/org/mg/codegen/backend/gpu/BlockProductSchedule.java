package org.mg.codegen.backend.gpu;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.KernelForm;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;
import org.mg.codegen.ir.Payload;
import org.mg.codegen.machine.Gpu;
import org.mg.dsl.shape.ElementType;

/**
 * For any nest that is a batch of matrix products, and its epilogue. A block takes a tile of the result. It passes
 * both factors through shared memory in {@link Panel}s, and each thread keeps a {@link ThreadTile} of totals.
 */
record BlockProductSchedule(Nest nest, FlatLoops batch, Factor rows, Factor columns, Epilogue totals, ProductLoop loop)
        implements GridSchedule {
    private static final int TILE = 64;

    /** The most reuse that registers allow. It pays where there are still tiles for all of a GPU. */
    private static final int LARGE_TILE = 128;

    private static final int MIN_LARGE_TILES = 128;
    private static final int MIN_TILE = 16;

    /** With fewer terms, writing the parts and adding them up costs more than idle processors do. */
    private static final long TERMS_PER_PART = 1024;

    static Optional<GridSchedule> match(KernelForm form, Gpu gpu, boolean strictFp) {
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
        return Optional.of(inOrder ? of(form, a, b, gpu, strictFp) : of(form, b, a, gpu, strictFp));
    }

    private static FlatLoops ownLoops(Nest nest, Nest.Load factor, Nest.Load other) {
        return FlatLoops.parallel(
                nest,
                loop -> factor.address().variesWith(loop) && !other.address().variesWith(loop));
    }

    private static GridSchedule of(KernelForm form, Nest.Load left, Nest.Load right, Gpu gpu, boolean strictFp) {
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
        boolean fuses = nest.payload().product().orElseThrow().mayFuse(strictFp);
        // Tensor cores always fuse, and cp.async works out an address even for what lies outside, which a lookup must
        // not.
        boolean suitsTensorCores = fuses
                && form.element() == ElementType.F64
                && Stream.of(left, right)
                        .allMatch(factor -> factor.address().lookup().isEmpty());
        ProductLoop loop = TensorCoreLoop.on(gpu, height, width)
                .filter(_ -> suitsTensorCores)
                .orElse(new MultiplyAddLoop(height, width, fuses));

        Epilogue cut = Epilogue.inParts(form, batch.count().times(rows.tiles()).times(columns.tiles()), TERMS_PER_PART);
        boolean cuts = !strictFp && cut.parts().fixed().isPresent();
        return new BlockProductSchedule(nest, batch, rows, columns, cuts ? cut : Epilogue.whole(form), loop);
    }

    @Override
    public List<GridKernel> passes() {
        String purpose = "product in tiles of %s x %s, %s".formatted(rows.tile(), columns.tile(), loop.text());
        SizeFormula jobs = places().stream().reduce(SizeFormula.of(1), SizeFormula::times);
        return totals.passes(new GridKernel(purpose, loop.threads(), true, jobs, threads -> {
            Code.Cell buffer = threads.code().cell(new Val.Whole(0, Type.I32));
            threads.eachBlock(jobs, job -> run(threads, buffer, job));
        }));
    }

    @Override
    public SizeFormula workspace() {
        return totals.workspace();
    }

    private List<SizeFormula> places() {
        return List.of(totals.parts(), batch.count(), rows.tiles(), columns.tiles());
    }

    private void run(Threads threads, Code.Cell buffer, Val job) {
        Code code = threads.code();
        List<Val> place = threads.digits(job, places());
        Val part = place.get(0);
        List<Val> corner = batch.locate(threads, place.get(1));
        Val top = code.mul(place.get(2), Val.of(rows.tile()));
        Val left = code.mul(place.get(3), Val.of(columns.tile()));

        Val first = code.mul(part, Val.of(Panel.DEPTH));
        Val end = threads.value(FlatLoops.reductions(nest).count());
        Val step = code.mul(threads.value(totals.parts()), Val.of(Panel.DEPTH));
        ThreadTile tile = loop.multiply(
                Panel.of(threads, rows, corner, top),
                Panel.of(threads, columns, corner, left),
                new ProductLoop.Slices(first, end, step),
                buffer);

        BiFunction<Val, Val, Element> elementAt =
                (down, across) -> element(threads, corner, code.add(top, down), code.add(left, across));
        if (nest.payload().product().orElseThrow().hasStrongZero()) {
            tile.replaceNans((down, across) -> sumAgain(threads, elementAt.apply(down, across), first, step));
        }
        tile.each(totals.epilogueCost(), (down, across, total) -> {
            Element element = elementAt.apply(down, across);
            code.when(element.isInside, () -> totals.deliver(threads, part, element.point, total));
        });
    }

    /** A place in a tile, which may stick out of the result. */
    private record Element(List<Val> point, Val isInside) {}

    private Element element(Threads threads, List<Val> corner, Val row, Val column) {
        Val inside = threads.code()
                .and(
                        threads.isInside(row, rows.own().count(), rows.tile()),
                        threads.isInside(column, columns.own().count(), columns.tile()));
        return new Element(columns.own().locate(threads, column, rows.own().locate(threads, row, corner)), inside);
    }

    /** The block's part of one total, straight from global memory, and multiplied as the payload says. */
    private Val sumAgain(Threads threads, Element element, Val first, Val step) {
        Frame frame = threads.frame();
        Code code = frame.code();
        FlatLoops terms = FlatLoops.reductions(nest);
        Val end = code.select(element.isInside, threads.value(terms.count()), Val.of(0));
        Code.Cell sum = code.cell(code.real(0));
        code.loop(
                first,
                end,
                step,
                slice -> code.loop(slice, code.min(code.add(slice, Val.of(Panel.DEPTH)), end), Val.of(1), term -> {
                    List<Val> point = terms.locate(threads, term, element.point);
                    sum.set(frame.evaluate(nest.payload(), input -> frame.scalar(input, point), sum::get));
                }));
        return sum.get();
    }
}
