package org.mg.tests.programs;

/** What became of a program. */
record Verdict(Kind kind, String detail) {
    enum Kind {
        SAME_BITS,
        SAME_BUT_FOR_ROUNDING,
        /** Some numbers differ, but noise moves those as far in the interpreter. All others agree. */
        SAME_WHERE_STABLE,
        SAME_FAILED_CHECK,
        /** A batched map fails too, but at another check or element, as it may if several rows would fail. */
        ANOTHER_ROW_FAILED,
        /** The runs took different courses, and so does the interpreter under noise: a condition is near a tie. */
        INCONCLUSIVE,
        /** {@code --check-nan} stopped a program that does make a NaN. */
        NAN_FOUND,
        PLANTED_ERROR_FOUND,
        /** It has a slip, or a gradient that looks back into earlier iterations. */
        REFUSED,
        INTERPRETED,
        /** Shrinking has cut away what ends a loop. */
        ENDLESS,
        // All from here on are faults.
        CRASH,
        DIFFERENCE,
        SHAPE_CHECK_FAILED,
        SOUND_PROGRAM_FAILED,
        PLANTED_ERROR_MISSED
    }

    static Verdict of(Kind kind) {
        return new Verdict(kind, "");
    }

    boolean isFault() {
        return kind.compareTo(Kind.CRASH) >= 0;
    }

    /** Whether the text alone shows the fault, without a promise of the generator's. */
    boolean survivesShrinking() {
        return kind == Kind.CRASH || kind == Kind.DIFFERENCE || kind == Kind.SHAPE_CHECK_FAILED;
    }

    boolean agrees() {
        return kind.compareTo(Kind.SAME_FAILED_CHECK) <= 0;
    }
}
