package org.mg.codegen.backend.cpu;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.mg.codegen.backend.kernel.Size;
import org.mg.codegen.backend.loops.Code;
import org.mg.codegen.backend.loops.Type;
import org.mg.codegen.backend.loops.Val;

/**
 * The elements that one step of a loop takes: a scalar, a whole vector, or at the end of a row the first part of one.
 *
 * @param present how many of the lanes are elements. The others touch no memory, and their values mean nothing.
 */
record Lanes(Code code, int count, Val present) {
    /** So few static leftovers are quicker one by one. */
    private static final int FEW = 3;

    /** Narrower vectors are those of CPUs without masked loads. */
    private static final int MIN_MASKED_BYTES = 32;

    /** Elements no further apart than this are picked out of one wide load. */
    private static final int MAX_SHUFFLED_STRIDE = 4;

    static Lanes all(Code code, int count) {
        return new Lanes(code, count, Val.of(count));
    }

    /** Whether so many elements, fewer than the lanes, should be one step. */
    static boolean takesPart(Code code, int count, Val length) {
        return length instanceof Val.Whole(long known, Type _)
                ? known > FEW
                : count * code.element().bytes() >= MIN_MASKED_BYTES;
    }

    Val load(Val address) {
        if (!(present instanceof Val.Whole(long known, Type _))) {
            return code.loadWhere(mask(), address);
        }
        Val loaded = code.load(code.real().times((int) known), address);
        return known == count ? loaded : code.pick(loaded, count, lane -> Math.min(lane, (int) known - 1));
    }

    /** Of elements so far apart. {@code element} gives each by its lane, in case they cannot be loaded together. */
    Val load(Supplier<Val> first, Size stride, UnaryOperator<Val> element) {
        if (count > 1
                && present instanceof Val.Whole(long known, Type _)
                && stride instanceof Size.Static(long apart)
                && apart != 0
                && Math.abs(apart) <= MAX_SHUFFLED_STRIDE) {
            int reach = (int) ((known - 1) * apart);
            int lowest = Math.min(reach, 0);
            Val span = code.load(code.real().times(Math.abs(reach) + 1), code.element(first.get(), lowest));
            return code.pick(span, count, lane -> (int) (Math.min(lane, known - 1) * apart) - lowest);
        }
        return gather(element);
    }

    /** A vector made lane by lane. Those past the end repeat the last. */
    Val gather(UnaryOperator<Val> element) {
        return code.vector(count, lane -> element.apply(code.min(Val.of(lane), code.sub(present, Val.of(1)))));
    }

    void store(Val value, Val address) {
        if (present instanceof Val.Whole(long known, Type _)) {
            code.store(known == count ? value : code.pick(value, (int) known, lane -> lane), address);
        } else {
            code.storeWhere(mask(), value, address);
        }
    }

    /** {@code changed} in the lanes that are elements, and {@code kept} in the others. */
    Val choose(Val changed, Val kept) {
        return present.is(count) ? changed : code.select(mask(), changed, kept);
    }

    private Val mask() {
        return code.firstLanes(present, count);
    }
}
