package org.mg.codegen.backend.gpu;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.mg.codegen.backend.kernel.Nest;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Opcode;
import org.mg.codegen.backend.loops.Val;

/**
 * A slice of one factor of a product, a tile wide and {@link #DEPTH} terms deep, on its way from global memory through
 * registers into shared memory. That has two buffers, so that one is filled while the other is read.
 */
final class Panel {
    static final int DEPTH = 8;

    /** Puts the terms of one point into different banks, and keeps each line aligned for loads of two elements. */
    private static final int PADDING = 2;

    /** An element that this thread carries, with its term and its place in the tile. */
    private record Carried(Val term, Val place, List<Val> point, Val inside, Code.Cell value) {}

    private final Threads threads;
    private final Code code;
    private final Factor factor;
    private final FlatLoops terms;
    private final int pitch;
    private final Val buffers;
    private final List<Carried> carried = new ArrayList<>();

    /** For the tile that starts at {@code first} of the factor's own points, in the batch of {@code corner}. */
    Panel(Threads threads, Factor factor, List<Val> corner, Val first) {
        Nest nest = factor.own().nest();
        this.threads = threads;
        this.code = threads.code();
        this.factor = factor;
        this.terms = FlatLoops.reductions(nest);
        this.pitch = factor.tile() + PADDING;
        this.buffers = threads.sharedMemory(2 * DEPTH * pitch);

        // Neighbouring threads go the way that memory does.
        boolean alongTerms = factor.load().address().isContiguousAlong(nest.depth() - 1);
        int width = alongTerms ? DEPTH : factor.tile();
        Val across = code.rem(threads.thread(), Val.of(width));
        for (int element = 0; element < DEPTH * factor.tile(); element += threads.perBlock()) {
            Val down = code.add(code.div(threads.thread(), Val.of(width)), Val.of(element / width));
            Val place = alongTerms ? down : across;
            Val own = code.add(first, place);
            carried.add(new Carried(
                    alongTerms ? across : down,
                    place,
                    factor.own().locate(threads, own, corner),
                    threads.isInside(own, factor.own().count(), factor.tile()),
                    code.cell(code.real(0))));
        }
    }

    /** Reads the slice that starts at this term into registers. What lies beyond the factor is 0. */
    void fetch(Val firstTerm) {
        for (Carried element : carried) {
            Val term = code.add(firstTerm, element.term);
            Val inside = code.and(element.inside, threads.isInside(term, terms.count(), DEPTH));
            element.value.set(threads.readIf(
                    inside, () -> threads.frame().scalar(factor.load(), terms.locate(threads, term, element.point))));
        }
    }

    /** Moves the slice from registers into a buffer. */
    void stash(Val buffer) {
        for (Carried element : carried) {
            Val line = code.element(start(buffer), code.mul(element.term, Val.of(pitch)));
            code.store(element.value.get(), code.element(line, element.place));
        }
    }

    /** A thread's elements for one term, from an even place of the tile on. They are read in pairs. */
    List<Val> readAdjacent(Val buffer, int term, Val first) {
        List<Val> elements = new ArrayList<>();
        for (int i = 0; i < factor.perThread(); i += 2) {
            Val pair = code.compute(Opcode.ALIGNED_LOAD, code.real().times(2), address(buffer, term, first, i));
            elements.addAll(List.of(code.lane(pair, 0), code.lane(pair, 1)));
        }
        return elements;
    }

    /** A thread's elements for one term, where they alternate with those of the other threads. */
    List<Val> readAlternating(Val buffer, int term, Val first) {
        return IntStream.range(0, factor.perThread())
                .mapToObj(i -> code.loadElement(address(buffer, term, first, i * factor.threads())))
                .toList();
    }

    private Val address(Val buffer, int term, Val first, int further) {
        return code.element(code.element(start(buffer), first), (long) term * pitch + further);
    }

    private Val start(Val buffer) {
        return code.element(buffers, code.mul(buffer, Val.of((long) DEPTH * pitch)));
    }
}
