package org.mg.debug.run;

/** What a running program is heading for. */
sealed interface Goal {
    /** The next breakpoint, or failure. */
    record Onward() implements Goal {}

    /** The next statement at this depth of calls or above, or a return to above it. */
    record Statement(int depth) implements Goal {}

    /** The very next statement, or a return to above this depth. */
    record Inward(int depth) implements Goal {}

    /** A return to above this depth. */
    record Outward(int depth) implements Goal {}

    /** One that passes over what the user has seen already. It starts with a new run. */
    sealed interface Replay extends Goal {}

    record Moment(long moment, Stop.Cause cause) implements Replay {}

    /** A search, which has so far found the latest breakpoint before the moment, or else the program's start. */
    record EarlierBreakpoint(long before, Moment found) implements Replay {}

    /** A check for NaN ends the run, so going on from it takes a new one. */
    record PastNan(Goal then) implements Replay {}
}
