package org.mg.codegen.backend.gpu;

import java.util.List;
import org.mg.codegen.backend.kernel.Frame;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** A nest that is a batch of matrix products, cut into tiles. */
record TiledProduct(Nest nest, FlatLoops batch, Factor rows, Factor columns) {
    /** A tile, by its batch's point and its first row and column. */
    record Tile(List<Val> batch, Val top, Val left) {}

    /** A place in a tile, which may stick out of the result. */
    record Element(List<Val> point, Val isInside) {}

    boolean hasStrongZero() {
        return nest.payload().product().orElseThrow().hasStrongZero();
    }

    Element element(Threads threads, Tile tile, Val down, Val across) {
        Code code = threads.code();
        Val row = code.add(tile.top, down);
        Val column = code.add(tile.left, across);
        Val inside = code.and(
                threads.isInside(row, rows.own().count(), rows.tile()),
                threads.isInside(column, columns.own().count(), columns.tile()));
        return new Element(columns.own().locate(threads, column, rows.own().locate(threads, row, tile.batch)), inside);
    }

    /** One of so many parts of the terms, which take turns by slices. */
    ProductLoop.Slices slices(Threads threads, Val part, Val parts) {
        Code code = threads.code();
        return new ProductLoop.Slices(
                code.mul(part, Val.of(Panel.DEPTH)),
                threads.value(FlatLoops.reductions(nest).count()),
                code.mul(parts, Val.of(Panel.DEPTH)));
    }

    /** This thread's totals over these slices. */
    ThreadTile multiply(Threads threads, Tile tile, ProductLoop.Slices slices, Staging staging) {
        ThreadTile totals = staging.loop().start(threads);
        staging.loop()
                .multiply(
                        totals,
                        ProductLoop.Side.of(Panel.of(threads, rows, tile.batch, tile.top), staging.left()),
                        ProductLoop.Side.of(Panel.of(threads, columns, tile.batch, tile.left), staging.right()),
                        slices,
                        staging.buffer());
        if (hasStrongZero()) {
            totals.replaceNans((down, across) -> sumPlainly(threads, element(threads, tile, down, across), slices));
        }
        return totals;
    }

    /** One total over these slices, straight from global memory, and multiplied as the payload says. */
    Val sumPlainly(Threads threads, Element element, ProductLoop.Slices slices) {
        Frame frame = threads.frame();
        Code code = frame.code();
        FlatLoops terms = FlatLoops.reductions(nest);
        Val end = code.select(element.isInside, slices.end(), Val.of(0));
        Code.Cell sum = code.cell(code.real(0));
        code.loop(
                slices.first(),
                end,
                slices.step(),
                slice -> code.loop(slice, code.min(code.add(slice, Val.of(Panel.DEPTH)), end), Val.of(1), term -> {
                    List<Val> point = terms.locate(threads, term, element.point);
                    sum.set(frame.evaluate(nest.payload(), input -> frame.scalar(input, point), sum::get));
                }));
        return sum.get();
    }
}
