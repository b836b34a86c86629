package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Val;

/** A block's tile of one factor of a product, which its threads bring in by slices of {@link #DEPTH} terms. */
record Panel(Threads threads, Factor factor, List<Share> shares) {
    static final int DEPTH = 8;

    /** An element of each slice that this thread brings in, with its term in the slice and its place in the tile. */
    record Share(Val term, Val place, List<Val> point, Val isInside) {}

    /** For the tile that starts at {@code first} of the factor's own points, in the batch of {@code corner}. */
    static Panel of(Threads threads, Factor factor, List<Val> corner, Val first) {
        Code code = threads.code();
        // Neighbouring threads go the way that memory does.
        boolean alongTerms =
                factor.load().address().isContiguousAlong(factor.own().nest().depth() - 1);
        int width = alongTerms ? DEPTH : factor.tile();
        Val across = code.rem(threads.thread(), Val.of(width));
        List<Share> shares = new ArrayList<>();
        for (int element = 0; element < DEPTH * factor.tile(); element += threads.perBlock()) {
            Val down = code.add(code.div(threads.thread(), Val.of(width)), Val.of(element / width));
            Val place = alongTerms ? down : across;
            Val own = code.add(first, place);
            shares.add(new Share(
                    alongTerms ? across : down,
                    place,
                    factor.own().locate(threads, own, corner),
                    threads.isInside(own, factor.own().count(), factor.tile())));
        }
        return new Panel(threads, factor, shares);
    }

    FlatLoops terms() {
        return FlatLoops.reductions(factor.own().nest());
    }

    /** Whether the factor has this element in the slice that starts at that term. */
    Val has(Share share, Val firstTerm) {
        Code code = threads.code();
        return code.and(share.isInside, threads.isInside(code.add(firstTerm, share.term), terms().count(), DEPTH));
    }

    Val address(Share share, Val firstTerm) {
        return threads.frame()
                .pointer(
                        factor.load().address(),
                        terms().locate(threads, threads.code().add(firstTerm, share.term), share.point));
    }
}
